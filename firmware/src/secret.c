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

#ifndef CKEM_AVR
CKEM_NOINLINE void ckem_wipe_stack(size_t len) {
    uint8_t below[CKEM_MAX_WIPED_STACK];
    ckem_wipe(below + sizeof below - len, len);
}
#endif
