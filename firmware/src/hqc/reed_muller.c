/* The inner code: each byte b becomes copies of a 128-bit word of RM(1, 7), whose bit j is
 * (b >> 7) ^ parity(b & 127 & (j ^ 7)). */
#include "code.h"

#ifndef __AVR__
#define SYMBOL_LIMBS (4 * CKEM_HQC_COPIES)
#define BOTH_HALVES 0x00010001u

/* All ones if a bit is set, else zero. */
static inline uint32_t spread(uint32_t word, unsigned bit) {
    return 0u - ckem_opaque(word >> bit & 1);
}

void ckem_hqc_reed_muller_add(uint32_t *codeword, const uint8_t *symbols) {
    for (unsigned i = 0; i < CKEM_HQC_SYMBOLS; i++) {
        uint32_t b = symbols[i];
        uint32_t first = spread(b, 7) ^ (spread(b, 0) & 0x55555555) ^ (spread(b, 1) & 0x33333333) ^
                         (spread(b, 2) & 0x0f0f0f0f) ^ (spread(b, 3) & 0xff00ff00) ^
                         (spread(b, 4) & 0xffff0000);
        uint32_t second = first ^ spread(b, 5), upper = spread(b, 6);
        for (unsigned copy = 0; copy < CKEM_HQC_COPIES; copy++, codeword += 4) {
            codeword[0] ^= first;
            codeword[1] ^= second;
            codeword[2] ^= first ^ upper;
            codeword[3] ^= second ^ upper;
        }
    }
}

/* Sets votes[j ^ 7] to the number of copies in which bit j is set, for two symbols. */
static void count_votes(uint32_t *votes, const uint32_t *received) {
    for (unsigned first = 0; first < 128; first += 16) {
        uint32_t copies[CKEM_HQC_COPIES];
        for (unsigned copy = 0; copy < CKEM_HQC_COPIES; copy++) {
            const uint32_t *limb = received + 4 * copy + first / 32;
            uint32_t low = limb[0] >> first % 32, high = limb[SYMBOL_LIMBS] >> first % 32;
            copies[copy] = (low & 0xffff) | high << 16;
        }
        /* A full adder sums the three copies. */
        uint32_t ones = copies[0] ^ copies[1] ^ copies[2];
        uint32_t twos = (copies[0] & copies[1]) | (copies[2] & ~ones);
        for (unsigned j = first; j < first + 16; j++, ones >>= 1, twos >>= 1) {
            votes[j ^ 7] = (ones & BOTH_HALVES) + 2 * (twos & BOTH_HALVES);
        }
    }
}

/* Two stages of the Hadamard transform, on entries `stride` apart. */
static inline void butterflies(uint32_t *spectrum, unsigned stride) {
    for (uint32_t *group = spectrum; group < spectrum + 128; group += 4 * stride) {
        for (uint32_t *x = group; x < group + stride; x++) {
            uint32_t a = x[0] + x[stride], b = x[0] - x[stride];
            uint32_t c = x[2 * stride] + x[3 * stride], d = x[2 * stride] - x[3 * stride];
            x[0] = a + c, x[stride] = b + d, x[2 * stride] = a - c, x[3 * stride] = b - d;
        }
    }
}

/* In each half, the greater of two numbers below 2^15. */
static inline uint32_t greater(uint32_t a, uint32_t b) {
    uint32_t excess = (a | BOTH_HALVES << 15) - b, signs = ckem_opaque(excess & BOTH_HALVES << 15);
    return b + (excess & (signs - (signs >> 15)));
}

/* In each half, the size of an entry, which is at most 192, above seven bits for a tag. */
static inline uint32_t size_of(uint32_t entry) {
    return greater(256 * BOTH_HALVES + entry, 256 * BOTH_HALVES - entry) << 7 ^ BOTH_HALVES << 15;
}

/* The Hadamard transform of the votes gives the correlation with every word at once. Two symbols
 * go side by side: an entry is the first's number plus 2^16 times the second's. */
void ckem_hqc_reed_muller_decode(uint8_t *symbols, const uint32_t *received,
                                 ckem_hqc_spectrum spectrum) {
    for (unsigned i = 0; i < CKEM_HQC_SYMBOLS; i += 2, received += 2 * SYMBOL_LIMBS) {
        count_votes(spectrum, received);
        butterflies(spectrum, 32);
        butterflies(spectrum, 8);
        butterflies(spectrum, 2);
        /* Votes of 0 and 1 differ from ones of -1/2 and 1/2 only in the first entry of all, which
         * the last stage is about to make. */
        spectrum[0] -= 32 * CKEM_HQC_COPIES * BOTH_HALVES;
        spectrum[1] -= 32 * CKEM_HQC_COPIES * BOTH_HALVES;

        /* The tag is the index inverted, so that the first of equal peaks wins. */
        uint32_t best = 0, tag = 127 * BOTH_HALVES;
        for (uint32_t *x = spectrum; x < spectrum + 128; x += 2, tag -= 2 * BOTH_HALVES) {
            uint32_t sum = x[0] + x[1], difference = x[0] - x[1];
            x[0] = sum, x[1] = difference;
            best = greater(best, size_of(sum) + tag);
            best = greater(best, size_of(difference) + tag - BOTH_HALVES);
        }
        /* The symbol's top bit is set unless the peak is negative. */
        for (unsigned half = 0; half < 2; half++) {
            uint32_t index = ~best >> 16 * half & 127;
            uint32_t peak = (ckem_limb_or(spectrum, 128, index, 0) + 256 * BOTH_HALVES) >> 16 * half;
            symbols[i + half] = (uint8_t)(index | (peak & 256) >> 1);
        }
    }
}
#endif
