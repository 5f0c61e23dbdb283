/* Decryption: the syndrome is c0 * h0 + c1 * h1, and the message is c0 + e0. */
#include "mceliece.h"

static const struct ckem_qcmdpc_set set = {
    .r = R,
    .d = D,
    .t = T,
    .slope = 100664,
    .intercept = 17,
    .floor = 24,
    .passes = 5,
    .thresholds = {28, 26, 24, 22, 20},
};

/* The stack that `decrypt` takes on AVR. */
#ifdef CKEM_SMALL
#define DEPTH (BYTES + 150)
#else
#define DEPTH (4 * BYTES + 320)
#endif

static CKEM_NOINLINE ckem_status decrypt(uint8_t *message, uint8_t *ciphertext,
                                         const uint8_t *secret_key) {
    struct {
#if !BYTES_ARE_LIMBS
        ckem_limb word[2 * LIMBS];
#endif
        ckem_limb syndrome[LIMBS];
    } work;
    /* Once the syndrome is known, the error takes the place of all but c0. */
#if BYTES_ARE_LIMBS
    ckem_limb *const word = ciphertext, *const error[2] = {message, word + LIMBS};
#else
    ckem_limb *const word = memcpy(work.word, ciphertext, 2 * BYTES);
    ckem_limb *const error[2] = {word, word + LIMBS};
#endif
    memset(work.syndrome, 0, BYTES);
    ckem_ring_add_sparse(R, work.syndrome, word, secret_key, D);
    ckem_ring_add_sparse(R, work.syndrome, word + LIMBS, secret_key + 2 * D, D);
    const uint8_t decoded = (uint8_t)ckem_decode(&set, error, work.syndrome, secret_key);

    const uint8_t *e0 = (const uint8_t *)error[0];
    for (size_t i = 0; i < BYTES; i++) {
        message[i] = decoded & (ciphertext[i] ^ e0[i]);
    }
    ckem_wipe(ciphertext, 2 * BYTES);
    ckem_wipe(&work, sizeof work);
    return (ckem_status)ckem_select(decoded, CKEM_OK, CKEM_ERROR_DECRYPT);
}

ckem_status ckem_qcmdpc_mceliece_decrypt(uint8_t *message, uint8_t *ciphertext,
                                         const uint8_t *secret_key) {
    if (!ckem_is_secret_key(&set, secret_key)) {
        return CKEM_ERROR_KEY;
    }
    ckem_status status = decrypt(message, ciphertext, secret_key);
    WIPE_CALLEES(DEPTH);
    return status;
}
