#include "keccak.h"

#ifndef __AVR__
const uint32_t ckem_keccak_round_constants[24][2] = {
    {1, 0x00000000}, {0, 0x00000089}, {0, 0x8000008b}, {0, 0x80008080}, {1, 0x0000008b},
    {1, 0x00008000}, {1, 0x80008088}, {1, 0x80000082}, {0, 0x0000000b}, {0, 0x0000000a},
    {1, 0x00008082}, {0, 0x00008003}, {1, 0x0000808b}, {1, 0x8000000b}, {1, 0x8000008a},
    {1, 0x80000081}, {0, 0x80000081}, {0, 0x80000008}, {0, 0x00000083}, {0, 0x80008003},
    {1, 0x80008088}, {0, 0x80000088}, {1, 0x00008000}, {0, 0x80008082}};

#ifndef CKEM_M4
static uint32_t rotate(uint32_t word, unsigned by) {
    return word << by % 32 | word >> (32 - by) % 32;
}

void ckem_keccak_permute(uint32_t a[25][2]) {
    /* For each lane, how far rho rotates it and where pi puts it. */
    static const uint8_t rho[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                    25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};
    static const uint8_t pi[25] = {0,  10, 20, 5, 15, 16, 1,  11, 21, 6, 7,  17, 2,
                                   12, 22, 23, 8, 18, 3,  13, 14, 24, 9, 19, 4};
    uint32_t b[25][2], c[7][2];
    for (unsigned round = 0; round < 24; round++) {
        /* Theta, rho and pi. The parity of column x is c[x + 1], for x from -1 to 5. */
        for (unsigned half = 0; half < 2; half++) {
            for (unsigned x = 0; x < 5; x++) {
                c[x + 1][half] = a[x][half] ^ a[x + 5][half] ^ a[x + 10][half] ^ a[x + 15][half] ^
                                 a[x + 20][half];
            }
            c[0][half] = c[5][half];
            c[6][half] = c[1][half];
        }
        for (unsigned x = 0; x < 5; x++) {
            uint32_t even = c[x][0] ^ rotate(c[x + 2][1], 1), odd = c[x][1] ^ c[x + 2][0];
            for (unsigned i = x; i < 25; i += 5) {
                unsigned by = rho[i];
                b[pi[i]][by % 2] = rotate(a[i][0] ^ even, by / 2);
                b[pi[i]][1 - by % 2] = rotate(a[i][1] ^ odd, (by + 1) / 2);
            }
        }
        /* Chi and iota. */
        for (unsigned half = 0; half < 2; half++) {
            for (unsigned i = 0; i < 25; i += 5) {
                a[i][half] = b[i][half] ^ (~b[i + 1][half] & b[i + 2][half]);
                a[i + 1][half] = b[i + 1][half] ^ (~b[i + 2][half] & b[i + 3][half]);
                a[i + 2][half] = b[i + 2][half] ^ (~b[i + 3][half] & b[i + 4][half]);
                a[i + 3][half] = b[i + 3][half] ^ (~b[i + 4][half] & b[i][half]);
                a[i + 4][half] = b[i + 4][half] ^ (~b[i][half] & b[i + 1][half]);
            }
            a[0][half] ^= ckem_keccak_round_constants[round][half];
        }
    }
}
#endif

/* Exchanges the bits of `low` under `mask << by` with those of `high` under `mask`. */
static inline void exchange(uint32_t *low, uint32_t *high, uint32_t mask, unsigned by) {
    uint32_t difference = (*high ^ *low >> by) & mask;
    *high ^= difference;
    *low ^= difference << by;
}

/* Each exchange swaps one bit of a place in a word with the choice of word. So five of them rotate
 * the six bits of a place in a lane, and its lowest bit comes to choose the word. */
static void add_block(ckem_keccak *sponge) {
    for (size_t i = 0; i < sponge->rate / 8; i++) {
        uint32_t low = sponge->block[2 * i], high = sponge->block[2 * i + 1];
        exchange(&low, &high, 0x0000ffff, 16);
        exchange(&low, &high, 0x00ff00ff, 8);
        exchange(&low, &high, 0x0f0f0f0f, 4);
        exchange(&low, &high, 0x33333333, 2);
        exchange(&low, &high, 0x55555555, 1);
        sponge->state[i][0] ^= low;
        sponge->state[i][1] ^= high;
    }
}

static void extract_block(ckem_keccak *sponge) {
    for (size_t i = 0; i < sponge->rate / 8; i++) {
        uint32_t low = sponge->state[i][0], high = sponge->state[i][1];
        exchange(&low, &high, 0x55555555, 1);
        exchange(&low, &high, 0x33333333, 2);
        exchange(&low, &high, 0x0f0f0f0f, 4);
        exchange(&low, &high, 0x00ff00ff, 8);
        exchange(&low, &high, 0x0000ffff, 16);
        sponge->block[2 * i] = low;
        sponge->block[2 * i + 1] = high;
    }
}

void ckem_keccak_begin(ckem_keccak *sponge, ckem_keccak_function function) {
    memset(sponge->state, 0, sizeof sponge->state);
    sponge->rate = function == CKEM_SHA3_512 ? 72 : 136;
    sponge->used = 0;
    /* The function's own last bits, and the first bit of the padding. */
    sponge->suffix = function == CKEM_SHAKE256 ? 0x1f : 0x06;
}

/* How many of `len` bytes fit in the rest of the block. */
static size_t fitting(const ckem_keccak *sponge, size_t len) {
    return len < sponge->rate - sponge->used ? len : sponge->rate - sponge->used;
}

void ckem_keccak_absorb(ckem_keccak *sponge, const void *bytes, size_t len) {
    for (const uint8_t *next = bytes; len > 0;) {
        size_t part = fitting(sponge, len);
        memcpy((uint8_t *)sponge->block + sponge->used, next, part);
        next += part, len -= part, sponge->used += part;
        if (sponge->used == sponge->rate) {
            add_block(sponge);
            ckem_keccak_permute(sponge->state);
            sponge->used = 0;
        }
    }
}

void ckem_keccak_squeeze(ckem_keccak *sponge, void *out, size_t len) {
    uint8_t *block = (uint8_t *)sponge->block;
    if (sponge->suffix != 0) {
        memset(block + sponge->used, 0, sponge->rate - sponge->used);
        block[sponge->used] = sponge->suffix;
        block[sponge->rate - 1] |= 0x80;
        add_block(sponge);
        sponge->used = sponge->rate;
        sponge->suffix = 0;
    }
    for (uint8_t *next = out; len > 0;) {
        if (sponge->used == sponge->rate) {
            ckem_keccak_permute(sponge->state);
            extract_block(sponge);
            sponge->used = 0;
        }
        size_t part = fitting(sponge, len);
        memcpy(next, block + sponge->used, part);
        next += part, len -= part, sponge->used += part;
    }
}
#endif
