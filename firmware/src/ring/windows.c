#include "windows.h"

#if !defined(CKEM_AVR) && !defined(CKEM_M4)

void ckem_add_window(ckem_limb *sum, const ckem_limb *bits, unsigned at, unsigned limbs) {
    for (unsigned i = 0; i < limbs; i++) {
        sum[i] ^= ckem_window(bits + i, at);
    }
}

void ckem_add_two_windows(ckem_limb *sum, const ckem_limb *bits, unsigned first, unsigned second,
                          unsigned limbs) {
    for (unsigned i = 0; i < limbs; i++) {
        sum[i] ^= ckem_window(bits + i, first) ^ ckem_window(bits + i, second);
    }
}

void ckem_gather_windows(ckem_limb *rows, const ckem_limb *bits, const uint8_t *positions,
                         unsigned count) {
    for (unsigned i = 0; i < count; i++) {
        unsigned position = ckem_position(positions, i);
        for (unsigned j = 0; j < CKEM_ROW; j++) {
            *rows++ = ckem_window(bits + j, position);
        }
    }
}

#endif
