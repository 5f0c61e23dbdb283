/* Reading windows of a string of bits at secret offsets: the inner loops of the ring's kernels. */
#ifndef CKEM_WINDOWS_H
#define CKEM_WINDOWS_H

#include "ring.h"

/* The limbs in a row. */
#define CKEM_ROW 8

/* Adds to `sum` the `limbs` limbs from bit `at` of `bits` on. */
void ckem_add_window(ckem_limb *sum, const ckem_limb *bits, unsigned at, unsigned limbs);

/* The same for two windows at once. */
void ckem_add_two_windows(ckem_limb *sum, const ckem_limb *bits, unsigned first, unsigned second,
                          unsigned limbs);

/* Sets row i to the limbs from bit positions[i] of `bits` on. `count` is not zero. */
void ckem_gather_windows(ckem_limb *rows, const ckem_limb *bits, const uint8_t *positions,
                         unsigned count);

#endif
