/* What AES and SHA-256 share. */
#ifndef CKEM_WORDS_H
#define CKEM_WORDS_H

#include "../secret.h"
#include "../unroll.h"

/* To the right, by 1 to 31 bits. */
static inline uint32_t ckem_rotate(uint32_t word, unsigned by) {
    return word >> by | word << (32 - by);
}

#endif
