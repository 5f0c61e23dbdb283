/* HQC-1, revision 5.1: a KEM for real use, in constant time in every build. Not for AVR.
 *
 * Only the rejection sampling of a key varies in time. No address depends on a secret, unless the
 * build has CKEM_NO_DATA_CACHE.
 *
 * Each buffer has the length that its macro gives, at any alignment. None may overlap another.
 */
#ifndef CODEKEM_HQC_H
#define CODEKEM_HQC_H

#include "common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CKEM_HQC1_PUBLIC_KEY_BYTES 2241
#define CKEM_HQC1_SECRET_KEY_BYTES 32
#define CKEM_HQC1_CIPHERTEXT_BYTES 4433
#define CKEM_HQC1_SHARED_SECRET_BYTES 32

/* A loaded secret key. Its fields are private. */
typedef struct {
    uint32_t h[553], s[553];
    uint8_t digest[32], sigma[16], y[2 * 67];
    uint16_t is_loaded;
} ckem_hqc1_key;

/* Makes a key pair from one request for 32 random bytes. On failure, both keys are zeros. */
ckem_status ckem_hqc1_generate(uint8_t *public_key, uint8_t *secret_key, const ckem_random *random);

/* Makes the public key of a secret key, which is a seed: any 32 random bytes. */
void ckem_hqc1_public_key(uint8_t *public_key, const uint8_t *secret_key);

/* Makes a ciphertext and its secret from two requests for 16 random bytes. A padding bit that is
 * set in the public key is CKEM_ERROR_KEY. On failure, both outputs are zeros. */
ckem_status ckem_hqc1_encapsulate(uint8_t *ciphertext, uint8_t *shared_secret,
                                  const uint8_t *public_key, const ckem_random *random);

/* Expands a secret key, for any number of decapsulations. */
void ckem_hqc1_load(ckem_hqc1_key *key, const uint8_t *secret_key);

/* Finds the secret of a ciphertext. A damaged one is no error: it gives an unrelated secret.
 * A key that is not loaded is CKEM_ERROR_ARGUMENT, and the secret is then zeros. */
ckem_status ckem_hqc1_decapsulate(uint8_t *shared_secret, const uint8_t *ciphertext,
                                  const ckem_hqc1_key *key);

/* Erases a loaded key. */
void ckem_hqc1_wipe(ckem_hqc1_key *key);

#ifdef __cplusplus
}
#endif

#endif
