/* The inverse of a sparse element, for an odd prime r, on 32-bit processors. */
#ifndef CKEM_INVERT_H
#define CKEM_INVERT_H

#include "ring.h"

#define CKEM_INVERSION_LIMBS(r) (3 * CKEM_LIMBS(r) + 3)

/* Leaves an element at the start of `work`, which has CKEM_INVERSION_LIMBS(r) limbs. It is the
 * inverse of the sum of x^position if there is one, and a product tells whether there is. The
 * positions are distinct, and at least two. With CKEM_SMALL it takes VARIABLE TIME. */
void ckem_ring_invert(uint16_t r, ckem_limb *work, const uint8_t *positions, uint8_t count);

#endif
