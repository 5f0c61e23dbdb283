/* AES-128 (FIPS 197) in software. A block is four columns, with row 0 in the low byte.
 *
 * Its tables are read at secret addresses, so they are computed into RAM, and none is in flash. */
#ifndef CKEM_AES_H
#define CKEM_AES_H

#include <stdint.h>

struct ckem_aes {
    /* What a byte in row 0 adds to a column after SubBytes and MixColumns. Byte 1 is its S-box. */
    uint32_t mixed[256];
    uint8_t inverse[256];
    uint32_t round_keys[44];
};

void ckem_aes_make_tables(struct ckem_aes *aes);

/* Needs the tables. */
void ckem_aes_set_key(struct ckem_aes *aes, const uint32_t key[4]);

void ckem_aes_encrypt(const struct ckem_aes *aes, uint32_t block[4]);
void ckem_aes_decrypt(const struct ckem_aes *aes, uint32_t block[4]);

#endif
