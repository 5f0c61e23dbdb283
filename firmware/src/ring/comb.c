/* The base of the dense product in plain C: a comb with a window of four bits. */
#include "karatsuba.h"

#if !defined(CKEM_AVR) && !defined(CKEM_M4)

/* out = a << bits, of n limbs. `out` may be `a`. */
static void shift(ckem_limb *out, const ckem_limb *a, size_t n, unsigned bits) {
    ckem_limb carry = 0;
    for (size_t i = 0; i < n; i++) {
        ckem_limb limb = a[i];
        out[i] = (ckem_limb)(limb << bits | carry);
        carry = (ckem_limb)(limb >> (CKEM_LIMB_BITS - bits));
    }
}

void ckem_base_product(ckem_limb *product, const ckem_limb *a, const ckem_limb *b, size_t n,
                       ckem_limb *scratch) {
    /* Row u of the scratch is u * b. */
    const size_t width = n + 1;
    memset(scratch, 0, 2 * width * sizeof(ckem_limb));
    memcpy(scratch + width, b, n * sizeof(ckem_limb));
    for (size_t u = 2; u < 16; u += 2) {
        ckem_limb *even = scratch + u * width;
        shift(even, scratch + u / 2 * width, width, 1);
        for (size_t j = 0; j < width; j++) {
            even[width + j] = even[j] ^ scratch[width + j];
        }
    }

    memset(product, 0, 2 * n * sizeof(ckem_limb));
    for (int bit = CKEM_LIMB_BITS - 4; bit >= 0; bit -= 4) {
        shift(product, product, 2 * n, 4);
        for (size_t i = 0; i < n; i++) {
            const ckem_limb *row = scratch + (a[i] >> bit & 15) * width;
            for (size_t j = 0; j < width; j++) {
                product[i + j] ^= row[j];
            }
        }
    }
}

#endif
