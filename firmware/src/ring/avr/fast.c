/* The ring's constant-time kernels on AVR, where r is 4800 and `count` is 45. */
#include "../../secret.h"

#if defined(CKEM_AVR) && !defined(CKEM_SMALL)
#include "kernels.h"

/* Rotations of an element, as windows of a spare byte and two copies of it. */
typedef struct {
    window windows[WEIGHT];
    uint8_t bytes[1 + 2 * RING_BYTES];
} rotations;

/* The windows start at each position or, if `backwards`, at r - each. */
static void rotate(rotations *out, const uint8_t *a, const uint8_t *positions, int backwards) {
    out->bytes[0] = 0;
    memcpy(out->bytes + 1, a, RING_BYTES);
    memcpy(out->bytes + 1 + RING_BYTES, a, RING_BYTES);
    for (uint8_t i = 0; i < WEIGHT; i++) {
        uint16_t position = ckem_position(positions, i);
        uint16_t start = backwards ? RING_BITS - position : position;
        out->windows[i] = (window){(start + 7) / 8, ckem_bit((uint8_t)-start)};
    }
}

void ckem_ring_add_sparse(uint16_t r, ckem_limb *sum, const ckem_limb *a, const uint8_t *positions,
                          uint8_t count) {
    (void)r, (void)count;
    rotations of_a;
    rotate(&of_a, a, positions, 1);
    for (uint16_t i = 0; i < RING_BYTES; i += SUM_WIDTH) {
        ckem_avr_add_windows(sum + i, of_a.bytes + i, of_a.windows);
    }
    ckem_wipe(&of_a, sizeof of_a);
}

void ckem_ring_flip_all(uint16_t r, ckem_limb *error, const ckem_limb *syndrome,
                        const uint8_t *positions, uint8_t count, uint8_t threshold) {
    (void)r, (void)count;
    struct {
        carries reached;
        rotations checks;
    } work;
    rotate(&work.checks, syndrome, positions, 0);
    for (uint16_t i = 0; i < RING_BYTES; i += COUNT_WIDTH) {
        ckem_avr_count(work.reached, work.checks.bytes + i, work.checks.windows, threshold);
        for (uint8_t j = 0; j < COUNT_WIDTH; j++) {
            *error++ ^= work.reached[j];
        }
    }
    ckem_wipe(&work, sizeof work);
}

#endif
