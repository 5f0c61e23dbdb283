/* The kernels of GF(2)[x]/(x^r - 1). Each has a plain C version, and assembly where that pays.
 *
 * An element is CKEM_LIMBS(r) limbs, and its bits from r on are zero. A list of positions is
 * little-endian pairs of bytes, as in a secret key. Unless a kernel says otherwise, its time
 * depends on no element, position or threshold, but it reads its own stack at secret addresses.
 */
#ifndef CKEM_RING_H
#define CKEM_RING_H

#include "../secret.h"

/* The largest r of a QC-MDPC code, which sizes the buffers on the stack. */
#ifndef CKEM_MAX_R
#ifdef __AVR__
#define CKEM_MAX_R 4800
#else
#define CKEM_MAX_R 9857
#endif
#endif

#define CKEM_LIMBS(bits) (((bits) + CKEM_LIMB_BITS - 1) / CKEM_LIMB_BITS)
#define CKEM_MAX_LIMBS CKEM_LIMBS(CKEM_MAX_R)

static inline uint16_t ckem_position(const uint8_t *positions, unsigned i) {
    return (uint16_t)(positions[2 * i] | (uint16_t)positions[2 * i + 1] << 8);
}

/* The number of ones. */
uint16_t ckem_ring_weight(uint16_t r, const ckem_limb *a);

/* sum += a * (the sum of x^position). `sum` may be `a`. */
void ckem_ring_add_sparse(uint16_t r, ckem_limb *sum, const ckem_limb *a, const uint8_t *positions,
                          uint8_t count);

/* Flips each bit j of `error` for which `threshold` or more of the bits j + position of `syndrome`
 * are ones. */
void ckem_ring_flip_all(uint16_t r, ckem_limb *error, const ckem_limb *syndrome,
                        const uint8_t *positions, uint8_t count, uint8_t threshold);

/* The same for j = 0, 1, ... in turn, adding each flipped bit's column to `syndrome` at once.
 * VARIABLE TIME, with no large buffer. It may stop early once the syndrome is zero. */
void ckem_ring_flip_each(uint16_t r, ckem_limb *error, ckem_limb *syndrome,
                         const uint8_t *positions, uint8_t count, uint8_t threshold);

#endif
