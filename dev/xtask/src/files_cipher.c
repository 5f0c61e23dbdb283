/* Seals 1 GiB with one library's ChaCha20-Poly1305, as fast as it goes: in place, in one chunk of
 * 64 KiB that stays in the cache. `files.rs` builds it for each library, and times it. */
#include <stdint.h>
#include <stdio.h>

enum { CHUNK = 64 << 10, CHUNKS = 16 << 10 };

static _Alignas(64) uint8_t chunk[CHUNK];
static uint8_t key[32], nonce[12], tag[16];

#if defined(WITH_AWS_LC)
#include <openssl/aead.h>

static EVP_AEAD_CTX *state;

static const char *start(void) {
    state = EVP_AEAD_CTX_new(EVP_aead_chacha20_poly1305(), key, sizeof key, sizeof tag);
    return state ? AWSLC_VERSION_NUMBER_STRING : NULL;
}

static int seal(void) {
    size_t len;
    return EVP_AEAD_CTX_seal_scatter(state, chunk, tag, &len, sizeof tag, nonce, sizeof nonce,
                                     chunk, CHUNK, NULL, 0, NULL, 0);
}

#elif defined(WITH_LIBGCRYPT)
#include <gcrypt.h>

static gcry_cipher_hd_t state;

static const char *start(void) {
    const char *version = gcry_check_version(NULL);
    int failed = gcry_cipher_open(&state, GCRY_CIPHER_CHACHA20, GCRY_CIPHER_MODE_POLY1305, 0) ||
                 gcry_cipher_setkey(state, key, sizeof key);
    return failed ? NULL : version;
}

static int seal(void) {
    return !gcry_cipher_setiv(state, nonce, sizeof nonce) &&
           !gcry_cipher_encrypt(state, chunk, CHUNK, NULL, 0) &&
           !gcry_cipher_gettag(state, tag, sizeof tag);
}

#elif defined(WITH_OPENSSL)
#include <openssl/evp.h>

static EVP_CIPHER_CTX *state;

static const char *start(void) {
    state = EVP_CIPHER_CTX_new();
    int is_ready = state && EVP_EncryptInit_ex(state, EVP_chacha20_poly1305(), NULL, key, NULL);
    return is_ready ? OpenSSL_version(OPENSSL_VERSION_STRING) : NULL;
}

static int seal(void) {
    int len;
    return EVP_EncryptInit_ex(state, NULL, NULL, NULL, nonce) &&
           EVP_EncryptUpdate(state, chunk, &len, chunk, CHUNK) &&
           EVP_EncryptFinal_ex(state, tag, &len) &&
           EVP_CIPHER_CTX_ctrl(state, EVP_CTRL_AEAD_GET_TAG, sizeof tag, tag);
}
#endif

/* Prints the library's version, and the last tag, which depends on all the work. */
int main(void) {
    const char *version = start();
    for (int i = 0; i < CHUNKS; i++) {
        nonce[0] = (uint8_t)i;
        nonce[1] = (uint8_t)(i >> 8);
        if (version == NULL || !seal()) {
            fputs("the library cannot seal with ChaCha20-Poly1305\n", stderr);
            return 1;
        }
    }
    printf("%s ", version);
    for (size_t i = 0; i < sizeof tag; i++) {
        printf("%02x", tag[i]);
    }
    return 0;
}
