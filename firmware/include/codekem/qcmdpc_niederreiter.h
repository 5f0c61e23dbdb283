/* QC-MDPC Niederreiter and its hybrid scheme, for 32-bit processors. FOR RESEARCH: decoding fails
 * often enough that an attacker who sees many failures can work out the key.
 *
 * `r` chooses the set, and is 4801 or 9857; any other is CKEM_ERROR_ARGUMENT. The bytes are those
 * of the host's qcmdpc-niederreiter-4801 and -9857, without their first line. Buffers may have any
 * alignment, and may not overlap unless a function says so. A key of the wrong form is
 * CKEM_ERROR_KEY; whether a secret key's last block has an inverse is not checked.
 *
 * The stack is sized for the larger set. Building with -DCKEM_MAX_R=4801 leaves that one out, and
 * saves much of it.
 */
#ifndef CODEKEM_QCMDPC_NIEDERREITER_H
#define CODEKEM_QCMDPC_NIEDERREITER_H

#include "common.h"
#include "engines.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CKEM_NIEDERREITER_PUBLIC_KEY_BYTES(r) (((size_t)(r) + 7) / 8)
#define CKEM_NIEDERREITER_SECRET_KEY_BYTES(r) ((size_t)((r) == 4801 ? 212 : 316))
#define CKEM_NIEDERREITER_SYNDROME_BYTES(r) (((size_t)(r) + 7) / 8)
/* An error is 84 or 134 distinct positions below 2r, each a little-endian pair of bytes. */
#define CKEM_NIEDERREITER_ERROR_BYTES(r) ((size_t)((r) == 4801 ? 168 : 268))

/* The ciphertext of a message of `len` bytes: the syndrome, the IV, the padded message, the tag. */
#define CKEM_HYBRID_CIPHERTEXT_BYTES(r, len)                                                       \
    (CKEM_NIEDERREITER_SYNDROME_BYTES(r) + 48 + (size_t)(len) / 16 * 16)
/* The longest message in a ciphertext of `len` bytes, which are at least those of an empty one. */
#define CKEM_HYBRID_MESSAGE_BYTES(r, len) ((size_t)(len)-CKEM_NIEDERREITER_SYNDROME_BYTES(r) - 33)

/* Makes a key pair. If the randomness fails, both keys are zeros. */
ckem_status ckem_niederreiter_keygen(unsigned r, uint8_t *public_key, uint8_t *secret_key,
                                     const ckem_random *random);

/* The bare scheme: the public syndrome of an error, whose positions are in any order. A position
 * that is repeated or out of range is CKEM_ERROR_ARGUMENT. A failure writes nothing. */
ckem_status ckem_niederreiter_encrypt(unsigned r, uint8_t *syndrome, const uint8_t *error,
                                      const uint8_t *public_key);

/* The error again, in ascending order. After CKEM_ERROR_DECRYPT it is zeros. */
ckem_status ckem_niederreiter_decrypt(unsigned r, uint8_t *error, const uint8_t *syndrome,
                                      const uint8_t *secret_key);

/* Writes CKEM_HYBRID_CIPHERTEXT_BYTES(r, message_len) bytes. `message` may be anywhere within
 * `ciphertext`. CKEM_ERROR_ENGINE leaves zeros there, and other failures write nothing. */
ckem_status ckem_hybrid_encrypt(unsigned r, uint8_t *ciphertext, const uint8_t *message,
                                size_t message_len, const uint8_t *public_key,
                                const ckem_random *random, const ckem_engines *engines);

/* Writes the message and its length. `message` has room for CKEM_HYBRID_MESSAGE_BYTES(r,
 * ciphertext_len) bytes, and may be `ciphertext`. A length that no ciphertext has is
 * CKEM_ERROR_LENGTH. After any failure the length is 0, and `message` is as it was, except that
 * CKEM_ERROR_ENGINE may leave zeros. */
ckem_status ckem_hybrid_decrypt(unsigned r, uint8_t *message, size_t *message_len,
                                const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *secret_key, const ckem_engines *engines);

#ifdef __cplusplus
}
#endif

#endif
