/* Inversion by raising to a power, with Itoh and Tsujii's chain.
 *
 * If 2 has order d modulo r, the inverse of h is g(d - 1), where g(k) = h^2 * h^4 * ... * h^(2^k).
 * Squaring only moves coefficients, so each of these factors is as sparse as h. That makes the step
 * from g(k) to g(k + 1) a sparse product, while g(2k) = g(k) * g(k)^(2^k) takes a dense one. */
#include "../unroll.h"
#include "invert.h"
#include "karatsuba.h"
#include "windows.h"

#if !defined(CKEM_SMALL) && !defined(__AVR__)

/* Up to this many sparse products are faster than a dense one. */
#define MAX_SPARSE_STEPS 4

static unsigned order_of_two(unsigned r) {
    unsigned order = 1;
    for (unsigned power = 2; power != 1; order++) {
        power = 2 * power < r ? 2 * power : 2 * power - r;
    }
    return order;
}

/* 2^exponent mod r. */
static uint32_t power_of_two(uint32_t r, unsigned exponent) {
    uint32_t power = 1;
    for (uint32_t square = 2; exponent > 0; exponent /= 2, square = square * square % r) {
        power = exponent % 2 != 0 ? power * square % r : power;
    }
    return power;
}

/* g *= h^(2^k). */
static void multiply_sparse(uint16_t r, ckem_limb *g, ckem_limb *twice, const uint8_t *h,
                            uint8_t count, unsigned k) {
    const uint32_t factor = power_of_two(r, k), reciprocal = UINT32_MAX / r;
    uint8_t positions[2 * CKEM_MAX_COUNT];
    for (unsigned i = 0; i < count; i++) {
        /* Barrett's reduction, as a division's time depends on its operands. */
        uint32_t position = ckem_position(h, i) * factor;
        position -= r * (uint32_t)((uint64_t)position * reciprocal >> 32);
        position -= r & ~ckem_less((uint16_t)position, r);
        ckem_set_position(positions, i, position);
    }
    memcpy(twice, g, CKEM_LIMBS(r) * sizeof *g);
    memset(g, 0, CKEM_LIMBS(r) * sizeof *g);
    ckem_ring_double(r, twice);
    ckem_ring_add_rotations(r, g, twice, positions, count);
    ckem_wipe(positions, sizeof positions);
}

/* Sets bit j of `out` to bit j * step mod r of `a`. */
static void decimate(uint16_t r, ckem_limb *out, const ckem_limb *a, uint32_t step) {
    int32_t from = 0;
    for (unsigned i = 0; i < CKEM_LIMBS((unsigned)r); i++) {
        ckem_limb limb = 0;
        CKEM_UNROLL
        for (unsigned bit = 0; bit < CKEM_LIMB_BITS; bit++) {
            limb |= (a[(uint32_t)from / CKEM_LIMB_BITS] >> (uint32_t)from % CKEM_LIMB_BITS & 1)
                    << bit;
            from -= (int32_t)(r - step);
            from += from < 0 ? r : 0;
        }
        out[i] = limb;
    }
    ckem_ring_truncate(r, out);
}

void ckem_ring_invert(uint16_t r, ckem_limb *work, const uint8_t *positions, uint8_t count) {
    const unsigned limbs = CKEM_LIMBS(r), order = order_of_two(r);
    ckem_limb raised[CKEM_MAX_LIMBS], scratch[CKEM_KARATSUBA_SCRATCH(CKEM_MAX_LIMBS)];
    ckem_limb *g = work, *wide = work + limbs;
    memset(work, 0, CKEM_INVERSION_LIMBS(r) * sizeof *work);
    g[0] = 1;

    /* k runs through the prefixes of d - 1 in binary. */
    for (unsigned bit = 15, k = 0; bit-- > 0;) {
        if (k > MAX_SPARSE_STEPS) {
            decimate(r, raised, g, power_of_two(r, order - k));
            ckem_karatsuba(wide, g, raised, limbs, scratch);
            memcpy(g, wide, limbs * sizeof *g);
            ckem_add_window(g, wide, r, limbs);
            ckem_ring_truncate(r, g);
            k *= 2;
        }
        while (k < (order - 1) >> bit) {
            multiply_sparse(r, g, wide, positions, count, ++k);
        }
    }
    ckem_wipe(raised, sizeof raised);
    ckem_wipe(scratch, sizeof scratch);
}

#endif
