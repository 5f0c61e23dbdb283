/* Bit flipping. A limb of counters is bitsliced: plane i holds bit i of each. They start from
 * 128 - threshold, so the top plane says which have reached the threshold. */
#include "windows.h"

#ifndef CKEM_AVR

typedef struct {
    ckem_limb planes[8];
} counters;

static inline counters start_for(uint8_t threshold) {
    counters start;
    for (unsigned i = 0; i < 8; i++) {
        start.planes[i] = (ckem_limb)(0u - ((128u - threshold) >> i & 1));
    }
    return start;
}

/* Adds a and b to a plane, and gives the carry. */
static inline ckem_limb add_two(ckem_limb *plane, ckem_limb a, ckem_limb b) {
    ckem_limb differ = *plane ^ a, carry = ckem_select(differ, b, a);
    *plane = differ ^ b;
    return carry;
}

static inline ckem_limb add_one(ckem_limb *plane, ckem_limb a) {
    *plane ^= a;
    return a & (ckem_limb) ~*plane;
}

/* Counts eight limbs, `step` apart, with Harley and Seal's tree of adders. */
static inline void count_eight(counters *sum, const ckem_limb *in, unsigned step) {
    ckem_limb *p = sum->planes;
    ckem_limb twos = add_two(p, in[0], in[step]);
    ckem_limb fours = add_two(p + 1, twos, add_two(p, in[2 * step], in[3 * step]));
    twos = add_two(p, in[4 * step], in[5 * step]);
    twos = add_two(p + 1, twos, add_two(p, in[6 * step], in[7 * step]));
    ckem_limb eights = add_two(p + 2, fours, twos);
    p[7] |= add_one(p + 6, add_one(p + 5, add_one(p + 4, add_one(p + 3, eights))));
}

/* Counts one limb of each row, from `column` up to `end`, and gives the top plane. */
#ifdef CKEM_M4
ckem_limb ckem_count_column(const counters *start, const ckem_limb *column, const ckem_limb *end);
#else
static ckem_limb ckem_count_column(const counters *start, const ckem_limb *column,
                                   const ckem_limb *end) {
    counters sum = *start;
    for (size_t at = 0; at < (size_t)(end - column); at += 8 * CKEM_ROW) {
        count_eight(&sum, column + at, CKEM_ROW);
    }
    return sum.planes[7];
}
#endif

void ckem_ring_flip_all(uint16_t r, ckem_limb *error, const ckem_limb *syndrome,
                        const uint8_t *positions, uint8_t count, uint8_t threshold) {
    const unsigned limbs = CKEM_LIMBS(r), padded = (count + 7u) / 8 * 8;
    const counters start = start_for(threshold);
    /* The last rows reach past the element's end. */
    ckem_limb twice[CKEM_TWICE_LIMBS(CKEM_MAX_R) + CKEM_ROW], rows[CKEM_MAX_COUNT * CKEM_ROW];
    memcpy(twice, syndrome, limbs * sizeof *twice);
    ckem_ring_double(r, twice);
    memset(twice + CKEM_TWICE_LIMBS(r), 0, CKEM_ROW * sizeof *twice);
    memset(rows + count * CKEM_ROW, 0, (padded - count) * CKEM_ROW * sizeof *rows);

    for (unsigned i = 0; i < limbs; i++) {
        if (i % CKEM_ROW == 0) {
            ckem_gather_windows(rows, twice + i, positions, count);
        }
        error[i] ^= ckem_count_column(&start, rows + i % CKEM_ROW, rows + padded * CKEM_ROW);
    }
    ckem_ring_truncate(r, error);
    ckem_wipe(twice, CKEM_TWICE_LIMBS(r) * sizeof *twice);
    ckem_wipe(rows, count * CKEM_ROW * sizeof *rows);
}

/* The limb that starts at bit `at` < r of an element, which wraps around. */
static inline ckem_limb cyclic_window(unsigned r, const ckem_limb *a, unsigned at) {
    const unsigned left = r - at, limb = at / CKEM_LIMB_BITS;
    if (left > CKEM_LIMB_BITS) {
        return ckem_window(a, at);
    }
    const ckem_limb end[2] = {a[limb], limb + 1 < CKEM_LIMBS(r) ? a[limb + 1] : 0};
    return (ckem_limb)(ckem_window(end, at % CKEM_LIMB_BITS) | (ckem_limb)(a[0] << 1)
                                                                   << (left - 1));
}

static inline unsigned check_of(unsigned r, unsigned j, const uint8_t *positions, unsigned i) {
    unsigned check = j + ckem_position(positions, i);
    return check < r ? check : check - r;
}

/* Which of a limb of bits, from bit j on, have reached the threshold. */
static ckem_limb reached(unsigned r, unsigned j, const ckem_limb *syndrome,
                         const uint8_t *positions, unsigned count, uint8_t threshold) {
    counters sum = start_for(threshold);
    for (unsigned i = 0; i < count;) {
        ckem_limb windows[8];
        for (unsigned k = 0; k < 8; k++, i++) {
            windows[k] = i < count ? cyclic_window(r, syndrome, check_of(r, j, positions, i)) : 0;
        }
        count_eight(&sum, windows, 1);
    }
    return sum.planes[7];
}

/* A flip changes the counters after it, so counting starts again from the next bit. */
void ckem_ring_flip_each(uint16_t r, ckem_limb *error, ckem_limb *syndrome,
                         const uint8_t *positions, uint8_t count, uint8_t threshold) {
    for (unsigned j = 0; j < r;) {
        ckem_limb flips = reached(r, j, syndrome, positions, count, threshold);
        if (flips == 0) {
            j += CKEM_LIMB_BITS;
            continue;
        }
        for (; flips % 2 == 0; flips >>= 1) {
            j++;
        }
        if (j < r) {
            ckem_flip_bit(error, j);
            for (unsigned i = 0; i < count; i++) {
                ckem_flip_bit(syndrome, check_of(r, j, positions, i));
            }
        }
        j++;
    }
}

#endif
