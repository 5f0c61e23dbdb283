/* Dense products of polynomials over GF(2). Their time depends on the length alone, but they read
 * `scratch` at secret addresses, and leave secrets there for the caller to wipe. */
#ifndef CKEM_KARATSUBA_H
#define CKEM_KARATSUBA_H

#include "../secret.h"

/* The most limbs that the base kernel takes, at least 20 bytes, and the limbs of its scratch. */
#ifdef __AVR__
#define CKEM_BASE_LIMBS 20
#define CKEM_BASE_SCRATCH (16 * 21 + 2 * 40)
#else
#define CKEM_BASE_LIMBS 10
#define CKEM_BASE_SCRATCH (16 * (CKEM_BASE_LIMBS + 1))
#endif

/* The limbs of scratch for factors of n limbs, up to 256 times the base. Each level takes half its
 * length, rounded up, twice. */
#define CKEM_KARATSUBA_SCRATCH(n) (2 * (n) + 16 + CKEM_BASE_SCRATCH)

/* sum = a + b, of n limbs. `sum` may be `a` or `b`. */
#ifdef CKEM_AVR
void ckem_add(ckem_limb *sum, const ckem_limb *a, const ckem_limb *b, size_t n);
#else
static inline void ckem_add(ckem_limb *sum, const ckem_limb *a, const ckem_limb *b, size_t n) {
    for (const ckem_limb *end = a + n; a != end;) {
        *sum++ = *a++ ^ *b++;
    }
}
#endif

/* product = a * b, of 2n limbs, for n from 1 to CKEM_BASE_LIMBS. Only `a` and `b` may overlap. */
void ckem_base_product(ckem_limb *product, const ckem_limb *a, const ckem_limb *b, size_t n,
                       ckem_limb *scratch);

/* The same for any n from 1 on. */
void ckem_karatsuba(ckem_limb *product, const ckem_limb *a, const ckem_limb *b, size_t n,
                    ckem_limb *scratch);

#endif
