/* The outer code: a shortened Reed-Solomon code over GF(256).
 *
 * The generator's roots are alpha, alpha^2, and so on. A codeword is its check bytes, constant
 * term first, and then the message.
 */
#include "code.h"

#ifndef __AVR__
#include "field.h"

#define CHECKS (CKEM_HQC_SYMBOLS - CKEM_HQC_MESSAGE)
#define LIMIT (CHECKS / 2)

/* A polynomial's value at alpha^exponent. */
static uint8_t evaluate(const ckem_hqc_field *field, const uint8_t *coefficients, unsigned count,
                        unsigned exponent) {
    uint8_t value = 0;
    while (count > 0) {
        value = scale(field, value, alpha_to(field, exponent)) ^ coefficients[--count];
    }
    return value;
}

void ckem_hqc_reed_solomon_encode(uint8_t *symbols, const uint8_t *message, ckem_hqc_field *field) {
    /* The generator, without its leading 1. */
    static const uint8_t generator[CHECKS] = {74,  81,  224, 114, 221, 115, 110, 88,  91,  151,
                                              139, 151, 84,  184, 21,  242, 97,  199, 87,  113,
                                              104, 184, 197, 111, 89,  81,  156, 71,  128, 217};
    prepare(field);
    /* Long division of message * x^CHECKS leaves the check bytes. */
    memset(symbols, 0, CHECKS);
    memcpy(symbols + CHECKS, message, CKEM_HQC_MESSAGE);
    for (unsigned i = CKEM_HQC_MESSAGE; i-- > 0;) {
        factor quotient = factor_of(field, symbols[i + CHECKS]);
        for (unsigned j = 0; j < CHECKS; j++) {
            symbols[i + j] ^= scale(field, generator[j], quotient);
        }
    }
    memcpy(symbols + CHECKS, message, CKEM_HQC_MESSAGE);
}

/* The coefficient of x^k in locator * syndromes. */
static uint8_t product_term(const ckem_hqc_field *field, const uint8_t *locator,
                            const uint8_t *syndromes, unsigned k) {
    uint8_t sum = 0;
    for (unsigned i = 0; i <= k && i <= LIMIT; i++) {
        sum ^= scale(field, locator[i], factor_of(field, syndromes[k - i]));
    }
    return sum;
}

/* Berlekamp-Massey. The locator's roots are alpha^-i, for each place i of an error. */
static void find_locator(const ckem_hqc_field *field, uint8_t *locator, const uint8_t *syndromes) {
    /* The locator before it last grew, over its discrepancy then, times x for each step since. */
    uint8_t earlier[LIMIT + 1] = {0, 1};
    uint16_t length = 0;
    memset(locator, 0, LIMIT + 1);
    locator[0] = 1;
    for (uint16_t k = 0; k < CHECKS; k++) {
        uint8_t discrepancy = product_term(field, locator, syndromes, k);
        factor weight = factor_of(field, discrepancy), inverse = inverse_of(field, discrepancy);
        ckem_limb grows = ckem_less(0, discrepancy) & ckem_less(2 * length, k + 1);
        length = (uint16_t)ckem_select(grows, k + 1u - length, length);
        for (unsigned i = LIMIT; i > 0; i--) {
            locator[i] ^= scale(field, earlier[i], weight);
            earlier[i] =
                (uint8_t)ckem_select(grows, scale(field, locator[i - 1], inverse), earlier[i - 1]);
        }
    }
}

void ckem_hqc_reed_solomon_decode(uint8_t *message, const uint8_t *symbols, ckem_hqc_field *field) {
    uint8_t syndromes[CHECKS], locator[LIMIT + 1], omega[LIMIT], derivative[LIMIT];
    prepare(field);
    for (unsigned j = 0; j < CHECKS; j++) {
        syndromes[j] = evaluate(field, symbols, CKEM_HQC_SYMBOLS, j + 1);
    }
    find_locator(field, locator, syndromes);

    /* Forney's formula: the error at a root is omega over the locator's derivative. */
    for (unsigned k = 0; k < LIMIT; k++) {
        omega[k] = product_term(field, locator, syndromes, k);
        derivative[k] = k % 2 == 0 ? locator[k + 1] : 0;
    }
    for (unsigned i = 0; i < CKEM_HQC_MESSAGE; i++) {
        unsigned x = 255 - (CHECKS + i);
        factor inverse = inverse_of(field, evaluate(field, derivative, LIMIT, x));
        uint8_t error = scale(field, evaluate(field, omega, LIMIT, x), inverse);
        ckem_limb is_root = ckem_equal(evaluate(field, locator, LIMIT + 1, x), 0);
        message[i] = (uint8_t)(symbols[CHECKS + i] ^ (error & is_root));
    }
}
#endif
