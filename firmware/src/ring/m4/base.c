/* The base of the dense product for the Cortex-M4: the comb of ../comb.c, at a fixed length. */
#include "../../unroll.h"
#include "../karatsuba.h"

#ifdef CKEM_M4

#define N CKEM_BASE_LIMBS
#if N != 10
#error "the comb has a register for each of ten limbs"
#endif

/* product = a * b, where row u of `table` is the N + 1 limbs of u * b. `a` may be
 * `product`. */
void ckem_comb(ckem_limb product[2 * N], const ckem_limb a[N], const ckem_limb *table);

/* Writes one limb of each row, from that limb of b and the one below it. */
static inline void tabulate(ckem_limb *column, ckem_limb limb, ckem_limb below) {
    ckem_limb multiples[16];
    multiples[0] = column[0] = 0;
    CKEM_UNROLL
    for (unsigned bit = 0; bit < 4; bit++) {
        const ckem_limb shifted = bit == 0 ? limb : limb << bit | below >> (32 - bit);
        CKEM_UNROLL
        for (unsigned u = 0; u < 1u << bit; u++) {
            multiples[u + (1u << bit)] = column[(u + (1u << bit)) * (N + 1)] =
                multiples[u] ^ shifted;
        }
    }
}

void ckem_base_product(ckem_limb *product, const ckem_limb *a, const ckem_limb *b, size_t n,
                       ckem_limb *scratch) {
    ckem_limb below = 0;
    for (size_t i = 0; i <= N; i++) {
        const ckem_limb limb = i < n ? b[i] : 0;
        tabulate(scratch + i, limb, below);
        below = limb;
    }
    if (n == N) {
        ckem_comb(product, a, scratch);
    } else {
        ckem_limb padded[2 * N] = {0};
        memcpy(padded, a, n * sizeof *a);
        ckem_comb(padded, padded, scratch);
        memcpy(product, padded, 2 * n * sizeof *a);
        ckem_wipe(padded, sizeof padded);
    }
}

#endif
