#include "aes.h"
#include "words.h"

/* Multiplies four field elements by x. */
static inline uint32_t xtime(uint32_t bytes) {
    uint32_t tops = bytes >> 7 & 0x01010101, thrice = tops ^ tops << 1;
    return (bytes & 0x7f7f7f7f) << 1 ^ thrice ^ thrice << 3;
}

static inline void enter(struct ckem_aes *aes, uint8_t byte, uint32_t reciprocal) {
    uint32_t spread =
        reciprocal ^ reciprocal << 1 ^ reciprocal << 2 ^ reciprocal << 3 ^ reciprocal << 4;
    uint32_t s = (spread ^ spread >> 8 ^ 0x63) & 0xff, twice = s << 1 ^ (s >> 7) * 0x11b;
    aes->mixed[byte] = twice | s << 8 | s << 16 | (twice ^ s) << 24;
    aes->inverse[s] = byte;
}

/* Section 5.1.1. The powers of x + 1 are the whole field but zero, and give the reciprocals. */
void ckem_aes_make_tables(struct ckem_aes *aes) {
    uint8_t powers[256];
    for (unsigned i = 0, power = 1; i < 256; i++) {
        powers[i] = (uint8_t)power;
        power ^= power << 1 ^ (power >> 7) * 0x11b;
    }
    enter(aes, 0, 0);
    for (unsigned i = 0; i < 255; i++) {
        enter(aes, powers[i], powers[255 - i]);
    }
}

/* Takes row i from the i-th of four columns, and substitutes it from a table of bytes. */
static inline uint32_t substitute(const uint8_t *table, unsigned step, uint32_t a, uint32_t b,
                                  uint32_t c, uint32_t d) {
    return table[step * (a & 0xff)] | (uint32_t)table[step * (b >> 8 & 0xff)] << 8 |
           (uint32_t)table[step * (c >> 16 & 0xff)] << 16 | (uint32_t)table[step * (d >> 24)] << 24;
}

static inline const uint8_t *s_box(const struct ckem_aes *aes) {
    return (const uint8_t *)aes->mixed + 1;
}

void ckem_aes_set_key(struct ckem_aes *aes, const uint32_t key[4]) {
    uint32_t *w = aes->round_keys, constant = 1;
    memcpy(w, key, 16);
    for (unsigned i = 4; i < 44; i++) {
        uint32_t last = w[i - 1];
        if (i % 4 == 0) {
            last = ckem_rotate(substitute(s_box(aes), 4, last, last, last, last), 8) ^ constant;
            constant = xtime(constant);
        }
        w[i] = w[i - 4] ^ last;
    }
}

static inline uint32_t mix(const uint32_t *mixed, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    return mixed[a & 0xff] ^ ckem_rotate(mixed[b >> 8 & 0xff], 24) ^
           ckem_rotate(mixed[c >> 16 & 0xff], 16) ^ ckem_rotate(mixed[d >> 24], 8);
}

void ckem_aes_encrypt(const struct ckem_aes *aes, uint32_t block[4]) {
    const uint32_t *k = aes->round_keys, *mixed = aes->mixed;
    uint32_t a = block[0] ^ k[0], b = block[1] ^ k[1], c = block[2] ^ k[2], d = block[3] ^ k[3];
    for (k += 4; k < aes->round_keys + 40; k += 4) {
        uint32_t e = mix(mixed, a, b, c, d) ^ k[0], f = mix(mixed, b, c, d, a) ^ k[1];
        uint32_t g = mix(mixed, c, d, a, b) ^ k[2], h = mix(mixed, d, a, b, c) ^ k[3];
        a = e, b = f, c = g, d = h;
    }
    block[0] = substitute(s_box(aes), 4, a, b, c, d) ^ k[0];
    block[1] = substitute(s_box(aes), 4, b, c, d, a) ^ k[1];
    block[2] = substitute(s_box(aes), 4, c, d, a, b) ^ k[2];
    block[3] = substitute(s_box(aes), 4, d, a, b, c) ^ k[3];
}

/* InvMixColumns is a product with 4y^2 + 5, and then MixColumns. */
static uint32_t unmix(uint32_t column) {
    column ^= xtime(xtime(column ^ ckem_rotate(column, 16)));
    uint32_t pairs = column ^ ckem_rotate(column, 8);
    return xtime(pairs) ^ ckem_rotate(column, 8) ^ ckem_rotate(pairs, 16);
}

void ckem_aes_decrypt(const struct ckem_aes *aes, uint32_t block[4]) {
    const uint32_t *k = aes->round_keys + 40;
    uint32_t a = block[0] ^ k[0], b = block[1] ^ k[1], c = block[2] ^ k[2], d = block[3] ^ k[3];
    for (;;) {
        k -= 4;
        block[0] = substitute(aes->inverse, 1, a, d, c, b) ^ k[0];
        block[1] = substitute(aes->inverse, 1, b, a, d, c) ^ k[1];
        block[2] = substitute(aes->inverse, 1, c, b, a, d) ^ k[2];
        block[3] = substitute(aes->inverse, 1, d, c, b, a) ^ k[3];
        if (k == aes->round_keys) {
            return;
        }
        a = unmix(block[0]), b = unmix(block[1]), c = unmix(block[2]), d = unmix(block[3]);
    }
}
