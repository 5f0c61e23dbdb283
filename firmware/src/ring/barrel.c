/* Sparse products with no secret address. Each rotation is made from the one before, in place, by
 * a barrel shifter: a stage for each bit of the distance, which moves every limb or none. */
#include "windows.h"

#ifndef __AVR__
/* Moves the first `count` limbs `step` places down if the mask is set. */
static void move_down(ckem_limb *limbs, unsigned count, unsigned step, ckem_limb mask) {
    const ckem_limb *from = limbs + step, *end = limbs + count;
    /* Loads are quicker in runs. */
    for (const ckem_limb *stop = end - count % 4; limbs != stop; limbs += 4, from += 4) {
        const ckem_limb a = from[0], b = from[1], c = from[2], d = from[3];
        const ckem_limb w = limbs[0], x = limbs[1], y = limbs[2], z = limbs[3];
        limbs[0] = ckem_select(mask, a, w), limbs[1] = ckem_select(mask, b, x);
        limbs[2] = ckem_select(mask, c, y), limbs[3] = ckem_select(mask, d, z);
    }
    for (; limbs != end; limbs++, from++) {
        *limbs = ckem_select(mask, *from, *limbs);
    }
}

/* Replaces the doubled element by its window from bit `at` on, doubled again. `at` is below r. */
static void rotate(uint16_t r, ckem_limb *twice, unsigned at) {
    const unsigned limbs = CKEM_LIMBS(r);
    for (unsigned stage = 10; stage-- > 0;) {
        const unsigned step = 1u << stage;
        if (step < limbs) {
            /* The later stages reach `step` limbs past the element, but never past the end. */
            const unsigned wanted = limbs + step, there = CKEM_TWICE_LIMBS(r) - step;
            const ckem_limb moves = 0u - ckem_opaque(at / CKEM_LIMB_BITS >> stage & 1);
            move_down(twice, wanted < there ? wanted : there, step, ckem_opaque(moves));
        }
    }
    /* The barrier keeps these shifts out of vectors, where the taint check cannot follow them. */
    for (unsigned i = 0; i < limbs; i++) {
        twice[i] = ckem_opaque(ckem_window(twice + i, at % CKEM_LIMB_BITS));
    }
    ckem_ring_truncate(r, twice);
    ckem_ring_double(r, twice);
}

void ckem_ring_add_rotations_by_masks(uint16_t r, ckem_limb *sum, ckem_limb *twice,
                                      const uint8_t *positions, uint8_t count) {
    uint16_t last = 0;
    for (unsigned i = 0; i < count; i++) {
        const uint16_t position = ckem_position(positions, i);
        rotate(r, twice, last + (r & ckem_less(last, position)) - position);
        ckem_add_window(sum, twice, 0, CKEM_LIMBS(r));
        last = position;
    }
    ckem_ring_truncate(r, sum);
}
#endif
