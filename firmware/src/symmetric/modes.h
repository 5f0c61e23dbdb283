/* AES-128 in CBC mode (SP 800-38A) and CMAC (SP 800-38B), in software or on a chip's engine. */
#ifndef CKEM_MODES_H
#define CKEM_MODES_H

#include "aes.h"
#include "codekem/engines.h"

#define CKEM_BLOCK 16
/* The most bytes in one call. */
#define CKEM_CHUNK 64

/* Its owner wipes it. */
struct ckem_cipher {
    struct ckem_aes aes;
    ckem_engines engines;
    const uint32_t *key;
    /* The IV of the next call. */
    uint32_t chain[4];
    /* What a call works on. */
    uint32_t data[CKEM_CHUNK / 4];
    /* Whether any call to an engine has failed. No call follows one that did. */
    int failed;
};

void ckem_cipher_start(struct ckem_cipher *cipher, const ckem_engines *engines);

/* `key` must outlive its use. */
void ckem_cipher_set_key(struct ckem_cipher *cipher, const uint32_t key[4]);

/* These work on `len` bytes of `data`, a positive number of whole blocks, and update `chain`. */
void ckem_cbc_encrypt(struct ckem_cipher *cipher, size_t len);
void ckem_cbc_decrypt(struct ckem_cipher *cipher, size_t len);

/* Leaves the tag of a message, which is not empty, in `chain`. */
void ckem_cmac(struct ckem_cipher *cipher, const uint8_t *message, size_t len);

#endif
