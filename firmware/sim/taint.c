/* Runs the standard KEMs on this machine, with every secret marked as undefined memory. Valgrind
 * then reports any branch or address that comes from one. */
#include "codekem/hqc.h"
#include "codekem/mceliece.h"
#include <stdlib.h>
#include <string.h>
#include <valgrind/memcheck.h>

static int fill(void *context, uint8_t *out, size_t len) {
    (void)context;
    for (size_t i = 0; i < len; i++) {
        out[i] = (uint8_t)rand();
    }
    (void)VALGRIND_MAKE_MEM_UNDEFINED(out, len);
    return 0;
}

static const ckem_random source = {fill, NULL};

static int hqc_agrees(void) {
    static uint8_t public_key[CKEM_HQC1_PUBLIC_KEY_BYTES], secret_key[CKEM_HQC1_SECRET_KEY_BYTES];
    static uint8_t ciphertext[CKEM_HQC1_CIPHERTEXT_BYTES], secrets[2][32];
    static ckem_hqc1_key key;
    int fails = ckem_hqc1_generate(public_key, secret_key, &source) != CKEM_OK;
    (void)VALGRIND_MAKE_MEM_DEFINED(public_key, sizeof public_key);
    fails |= ckem_hqc1_encapsulate(ciphertext, secrets[0], public_key, &source) != CKEM_OK;
    ckem_hqc1_load(&key, secret_key);
    fails |= ckem_hqc1_decapsulate(secrets[1], ciphertext, &key) != CKEM_OK;
    (void)VALGRIND_MAKE_MEM_DEFINED(secrets, sizeof secrets);
    return !fails && memcmp(secrets[0], secrets[1], 32) == 0;
}

static int mceliece_runs(ckem_mceliece_set set) {
    /* The largest key. Any bytes with no padding bit will do. */
    static const uint8_t public_key[1357824];
    uint8_t ciphertext[CKEM_MCELIECE_MAX_CIPHERTEXT_BYTES], secret[32];
    ckem_mceliece_stream stream;
    return ckem_mceliece_begin(&stream, set, &source) == CKEM_OK &&
           ckem_mceliece_update(&stream, public_key, ckem_mceliece_public_key_bytes(set)) == CKEM_OK &&
           ckem_mceliece_finish(&stream, ciphertext, secret) == CKEM_OK;
}

int main(void) {
    int is_sound = hqc_agrees();
    for (int set = CKEM_MCELIECE_348864; set <= CKEM_MCELIECE_8192128_PC; set++) {
        is_sound &= mceliece_runs((ckem_mceliece_set)set);
    }
    return !is_sound;
}
