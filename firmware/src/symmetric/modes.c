#include "modes.h"
#include "../secret.h"

static int needs_software(const ckem_engines *engines) {
    return !engines->cbc_encrypt || !engines->cbc_decrypt;
}

void ckem_cipher_start(struct ckem_cipher *cipher, const ckem_engines *engines) {
    const ckem_engines none = {NULL, NULL, NULL, NULL};
    cipher->engines = engines ? *engines : none;
    cipher->failed = 0;
    if (needs_software(&cipher->engines)) {
        ckem_aes_make_tables(&cipher->aes);
    }
}

void ckem_cipher_set_key(struct ckem_cipher *cipher, const uint32_t key[4]) {
    cipher->key = key;
    if (needs_software(&cipher->engines)) {
        ckem_aes_set_key(&cipher->aes, key);
    }
}

static void call(struct ckem_cipher *cipher, ckem_cbc_hook *hook, size_t len) {
    cipher->failed =
        cipher->failed || hook(cipher->engines.context, (const uint8_t *)cipher->key,
                               (const uint8_t *)cipher->chain, (uint8_t *)cipher->data, len) != 0;
}

static inline void add_block(uint32_t *sum, const uint32_t *block) {
    sum[0] ^= block[0], sum[1] ^= block[1], sum[2] ^= block[2], sum[3] ^= block[3];
}

void ckem_cbc_encrypt(struct ckem_cipher *cipher, size_t len) {
    uint32_t *end = cipher->data + len / 4;
    if (cipher->engines.cbc_encrypt) {
        call(cipher, cipher->engines.cbc_encrypt, len);
    } else {
        for (uint32_t *block = cipher->data; block < end; block += 4) {
            add_block(block, block == cipher->data ? cipher->chain : block - 4);
            ckem_aes_encrypt(&cipher->aes, block);
        }
    }
    memcpy(cipher->chain, end - 4, CKEM_BLOCK);
}

void ckem_cbc_decrypt(struct ckem_cipher *cipher, size_t len) {
    uint32_t *block = cipher->data + len / 4, last[4];
    memcpy(last, block - 4, CKEM_BLOCK);
    if (cipher->engines.cbc_decrypt) {
        call(cipher, cipher->engines.cbc_decrypt, len);
    } else {
        while (block > cipher->data) {
            block -= 4;
            ckem_aes_decrypt(&cipher->aes, block);
            add_block(block, block == cipher->data ? cipher->chain : block - 4);
        }
    }
    memcpy(cipher->chain, last, CKEM_BLOCK);
}

/* Multiplies by x in GF(2^128), high byte first. */
static void double_subkey(uint8_t *subkey) {
    uint8_t carry = (uint8_t)(0x87 & ckem_opaque((ckem_limb)(0u - (subkey[0] >> 7))));
    for (unsigned i = CKEM_BLOCK; i-- > 0;) {
        uint8_t byte = subkey[i];
        subkey[i] = (uint8_t)(byte << 1 ^ carry);
        carry = byte >> 7;
    }
}

void ckem_cmac(struct ckem_cipher *cipher, const uint8_t *message, size_t len) {
    uint32_t subkey[4];
    memset(cipher->chain, 0, CKEM_BLOCK);
    memcpy(cipher->data, cipher->chain, CKEM_BLOCK);
    ckem_cbc_encrypt(cipher, CKEM_BLOCK);
    memcpy(subkey, cipher->chain, CKEM_BLOCK);
    double_subkey((uint8_t *)subkey);

    memset(cipher->chain, 0, CKEM_BLOCK);
    for (; len > CKEM_CHUNK; len -= CKEM_CHUNK, message += CKEM_CHUNK) {
        memcpy(cipher->data, message, CKEM_CHUNK);
        ckem_cbc_encrypt(cipher, CKEM_CHUNK);
    }
    memset(cipher->data, 0, CKEM_CHUNK);
    memcpy(cipher->data, message, len);
    if (len % CKEM_BLOCK != 0) {
        ((uint8_t *)cipher->data)[len] = 0x80;
        len += CKEM_BLOCK - len % CKEM_BLOCK;
        double_subkey((uint8_t *)subkey);
    }
    add_block(cipher->data + len / 4 - 4, subkey);
    ckem_cbc_encrypt(cipher, len);
    ckem_wipe(subkey, sizeof subkey);
}
