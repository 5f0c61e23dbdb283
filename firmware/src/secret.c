#include "secret.h"

void ckem_wipe(void *bytes, size_t len) {
#ifdef __GNUC__
    memset(bytes, 0, len);
    __asm__ volatile("" : : "r"(bytes) : "memory");
#else
    for (volatile uint8_t *next = bytes; len > 0; len--) {
        *next++ = 0;
    }
#endif
}

#if !defined(CKEM_AVR) && !defined(CKEM_M4)
CKEM_NOINLINE void ckem_wipe_stack(size_t len) {
    /* A call to ckem_wipe would take the stack deeper still. */
    uint32_t below[len / 16 * 4];
    for (volatile uint32_t *next = below; next != below + len / 16 * 4; next += 4) {
        next[0] = 0, next[1] = 0, next[2] = 0, next[3] = 0;
    }
}
#endif
