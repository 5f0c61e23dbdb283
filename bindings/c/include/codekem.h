/* codekem for hosts: HQC, BIKE and Classic McEliece, in constant time. C99 or C++.
 *
 * Generated from the library's source and its table of schemes. Do not edit.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * - Every buffer comes with its length, which must be the one in codekem_scheme. Only a `capacity`
 *   may be more than is needed. A buffer may have any alignment, and may be NULL if it is empty.
 * - An output may overlap an input, but not another output.
 * - A failure zeroes the shared secret, secret key or identity that it was to write, if that
 *   buffer's length is right. It sets a new handle or scheme to NULL and a returned length to 0.
 *   It writes nothing else. The one exception is a malformed ciphertext in a batch.
 * - Threads can share any handle until it is freed. 128 KiB of stack is enough for every call.
 * - Randomness is the operating system's. If the heap runs out, that is CODEKEM_ERROR_MEMORY.
 */
#ifndef CODEKEM_H
#define CODEKEM_H

#include <stddef.h>
#include <stdint.h>

#define CODEKEM_VERSION "0.1.0"

/* The scheme to use without a reason for another. Later releases may choose differently. */
#define CODEKEM_DEFAULT_SCHEME "hqc-1"

#ifdef __cplusplus
extern "C" {
#endif

// A public key that messages are sealed to.
typedef struct codekem_recipient codekem_recipient;

// The `encoding` of a key file in binary.
#define CODEKEM_DER 1

// The `encoding` of a key file as text. It has no terminator.
#define CODEKEM_PEM 2

// What a call came to. Later releases may add errors.
typedef enum {
    // Success.
    CODEKEM_OK = 0,
    // A pointer is null.
    CODEKEM_ERROR_NULL = 1,
    // An input or a buffer has the wrong length.
    CODEKEM_ERROR_LENGTH = 2,
    // Two outputs overlap.
    CODEKEM_ERROR_OVERLAP = 3,
    // Unknown scheme.
    CODEKEM_ERROR_SCHEME = 4,
    // The input is for another revision of its scheme.
    CODEKEM_ERROR_REVISION = 5,
    // The input is in an unknown version of its format.
    CODEKEM_ERROR_VERSION = 6,
    // The input is not what it was given as.
    CODEKEM_ERROR_MALFORMED = 7,
    // The message is for a key of another scheme.
    CODEKEM_ERROR_WRONG_SCHEME = 8,
    // The message is for another key or context, or is damaged.
    CODEKEM_ERROR_UNOPENABLE = 9,
    // The source of randomness failed.
    CODEKEM_ERROR_RANDOMNESS = 10,
    // Internal error in codekem.
    CODEKEM_ERROR_INTERNAL = 11,
    // Out of memory.
    CODEKEM_ERROR_MEMORY = 12,
} codekem_status;

// An expanded identity, which opens messages.
typedef struct codekem_keys codekem_keys;

// A checked copy of a public key, with what encapsulation derives from it.
typedef struct codekem_public_key codekem_public_key;

// A secret key in the form that decapsulates fastest.
typedef struct codekem_secret_key codekem_secret_key;

// A row of the table of schemes. The library owns it, and may add fields: never copy one.
typedef struct {
    // Such as "hqc-1".
    const char *name;
    // The revision of the specification whose bytes this release gives.
    const char *revision;
    // How far the scheme can be relied on: "recommended" or "caution".
    const char *trust;
    // The reason for that, in one line.
    const char *reason;
    // The NIST security category that the designers claim: 1, 3 or 5.
    int category;
    // The bytes in each part of the bare KEM.
    size_t public_key_len;
    size_t secret_key_len;
    size_t ciphertext_len;
    size_t shared_secret_len;
    size_t seed_len;
    // The bytes in the keys for sealing.
    size_t identity_len;
    size_t recipient_len;
    // How much longer a sealed message is than its contents.
    size_t seal_overhead;
} codekem_scheme;

// A source of secret random bytes. It returns 0 if it wrote them all, and must not throw.
typedef int (*codekem_random)(void *context, uint8_t *out, size_t len);

// A constant text for any status.
const char *codekem_status_text(int status);

// The cause of this thread's last failure, such as "the seed should have 32 bytes, but has 16".
// The text lasts until the thread fails again, or ends.
const char *codekem_last_error(void);

// The scheme of this name, in any case, or NULL. To pass that NULL on is CODEKEM_ERROR_SCHEME.
const codekem_scheme *codekem_scheme_named(const char *name);

// The schemes in turn, from 0, and then NULL.
const codekem_scheme *codekem_scheme_at(size_t index);

// The release of the library that is linked. CODEKEM_VERSION is the header's.
const char *codekem_version(void);

// The name of the vector code that this processor runs, such as "avx2" or "portable".
const char *codekem_backend(void);

// Makes a new key pair.
codekem_status codekem_keypair(const codekem_scheme *scheme,
                               uint8_t *public_key,
                               size_t public_key_len,
                               uint8_t *secret_key,
                               size_t secret_key_len);

// The key pair of a secret seed: the bytes that the specification's key generation would draw.
codekem_status codekem_keypair_from_seed(const codekem_scheme *scheme,
                                         uint8_t *public_key,
                                         size_t public_key_len,
                                         uint8_t *secret_key,
                                         size_t secret_key_len,
                                         const uint8_t *seed,
                                         size_t seed_len);

// Makes a fresh secret, and the ciphertext that carries it to the key's owner.
codekem_status codekem_encapsulate(const codekem_scheme *scheme,
                                   uint8_t *ciphertext,
                                   size_t ciphertext_len,
                                   uint8_t *shared_secret,
                                   size_t shared_secret_len,
                                   const uint8_t *public_key,
                                   size_t public_key_len);

// The same with your own randomness, which a seeded generator makes repeatable. `random` gets the
// requests that the reference implementation makes of `randombytes`. `context` may be NULL.
codekem_status codekem_encapsulate_with(const codekem_scheme *scheme,
                                        uint8_t *ciphertext,
                                        size_t ciphertext_len,
                                        uint8_t *shared_secret,
                                        size_t shared_secret_len,
                                        const uint8_t *public_key,
                                        size_t public_key_len,
                                        codekem_random random,
                                        void *context);

// The secret that a ciphertext carries. A damaged ciphertext, or one for another key, is no error:
// it yields an unrelated secret in the same time. Only set padding bits in mceliece6960119 are.
codekem_status codekem_decapsulate(const codekem_scheme *scheme,
                                   uint8_t *shared_secret,
                                   size_t shared_secret_len,
                                   const uint8_t *ciphertext,
                                   size_t ciphertext_len,
                                   const uint8_t *secret_key,
                                   size_t secret_key_len);

// The bytes in a public key's file, or 0 if the scheme or the encoding is unknown.
size_t codekem_spki_len(const codekem_scheme *scheme, int encoding);

// The bytes in a secret key's file, or 0 if the scheme or the encoding is unknown.
size_t codekem_pkcs8_len(const codekem_scheme *scheme, int encoding);

// Writes a public key as a SubjectPublicKeyInfo, of codekem_spki_len bytes.
codekem_status codekem_spki_write(const codekem_scheme *scheme,
                                  int encoding,
                                  uint8_t *file,
                                  size_t file_len,
                                  const uint8_t *public_key,
                                  size_t public_key_len);

// Writes a secret key as PKCS #8 without a passphrase, of codekem_pkcs8_len bytes.
codekem_status codekem_pkcs8_write(const codekem_scheme *scheme,
                                   int encoding,
                                   uint8_t *file,
                                   size_t file_len,
                                   const uint8_t *secret_key,
                                   size_t secret_key_len);

// Reads a SubjectPublicKeyInfo in DER or PEM, and sets `*scheme` to the one that it names. The key
// has that scheme's `public_key_len`. A `capacity` of `file_len` is always enough.
codekem_status codekem_spki_read(const codekem_scheme **scheme,
                                 uint8_t *public_key,
                                 size_t capacity,
                                 const uint8_t *file,
                                 size_t file_len);

// The same for a secret key in PKCS #8 without a passphrase.
codekem_status codekem_pkcs8_read(const codekem_scheme **scheme,
                                  uint8_t *secret_key,
                                  size_t capacity,
                                  const uint8_t *file,
                                  size_t file_len);

// Checks and copies a public key.
codekem_status codekem_public_key_new(codekem_public_key **key,
                                      const codekem_scheme *scheme,
                                      const uint8_t *bytes,
                                      size_t len);

// As codekem_encapsulate.
codekem_status codekem_public_key_encapsulate(const codekem_public_key *key,
                                              uint8_t *ciphertext,
                                              size_t ciphertext_len,
                                              uint8_t *shared_secret,
                                              size_t shared_secret_len);

// Frees a key, or ignores NULL.
void codekem_public_key_free(codekem_public_key *key);

// Does once the work that every decapsulation under a key shares. `bytes` may then be wiped.
codekem_status codekem_secret_key_new(codekem_secret_key **key,
                                      const codekem_scheme *scheme,
                                      const uint8_t *bytes,
                                      size_t len);

// As codekem_decapsulate.
codekem_status codekem_secret_key_decapsulate(const codekem_secret_key *key,
                                              uint8_t *shared_secret,
                                              size_t shared_secret_len,
                                              const uint8_t *ciphertext,
                                              size_t ciphertext_len);

// Wipes and frees a key, or ignores NULL.
void codekem_secret_key_free(codekem_secret_key *key);

// As `count` calls of codekem_public_key_encapsulate, but faster in HQC and Classic McEliece. The
// results lie end to end, so each length is `count` times the scheme's.
codekem_status codekem_public_key_encapsulate_batch(const codekem_public_key *key,
                                                    size_t count,
                                                    uint8_t *ciphertexts,
                                                    size_t ciphertexts_len,
                                                    uint8_t *shared_secrets,
                                                    size_t shared_secrets_len);

// As `count` calls of codekem_secret_key_decapsulate, but faster in HQC and Classic McEliece. The
// ciphertexts and secrets lie end to end, so each length is `count` times the scheme's.
//
// `statuses` has `count` entries, and gets what each call would return. A malformed ciphertext
// spoils no other: its own secret is zeroed, and the rest is written as usual. The result is then
// CODEKEM_ERROR_MALFORMED. Any other error is a failure of the whole batch.
codekem_status codekem_secret_key_decapsulate_batch(const codekem_secret_key *key,
                                                    size_t count,
                                                    codekem_status *statuses,
                                                    uint8_t *shared_secrets,
                                                    size_t shared_secrets_len,
                                                    const uint8_t *ciphertexts,
                                                    size_t ciphertexts_len);

// Makes a new identity: the secret to store. It names its scheme and revision.
codekem_status codekem_identity_generate(const codekem_scheme *scheme,
                                         uint8_t *identity,
                                         size_t identity_len);

// The identity of a secret, uniformly random seed, which has 32 bytes for every scheme.
codekem_status codekem_identity_from_seed(const codekem_scheme *scheme,
                                          uint8_t *identity,
                                          size_t identity_len,
                                          const uint8_t *seed,
                                          size_t seed_len);

// Expands an identity. This runs key generation, so keep the result while it is needed.
codekem_status codekem_keys_new(codekem_keys **keys, const uint8_t *identity, size_t identity_len);

// The public half, which belongs to the keys: do not free it. NULL gives NULL.
const codekem_recipient *codekem_keys_recipient(const codekem_keys *keys);

// Wipes and frees keys, or ignores NULL.
void codekem_keys_free(codekem_keys *keys);

// Checks and copies what codekem_recipient_bytes gave.
codekem_status codekem_recipient_new(codekem_recipient **recipient,
                                     const uint8_t *bytes,
                                     size_t len);

// The recipient's scheme. NULL gives NULL.
const codekem_scheme *codekem_recipient_scheme(const codekem_recipient *recipient);

// The form to publish: `recipient_len` bytes, which belong to the recipient. NULL gives NULL.
const uint8_t *codekem_recipient_bytes(const codekem_recipient *recipient);

// Frees a recipient from codekem_recipient_new, or ignores NULL.
void codekem_recipient_free(codekem_recipient *recipient);

// Encrypts a message into `seal_overhead` more bytes. `context` is authenticated but not stored:
// opening needs the same one. Anyone who has the recipient can seal, so nothing proves who did.
codekem_status codekem_seal(const codekem_recipient *recipient,
                            uint8_t *sealed,
                            size_t capacity,
                            size_t *sealed_len,
                            const uint8_t *message,
                            size_t message_len,
                            const uint8_t *context,
                            size_t context_len);

// Decrypts a sealed message into `seal_overhead` fewer bytes. A failure releases none of them.
codekem_status codekem_open(const codekem_keys *keys,
                            uint8_t *message,
                            size_t capacity,
                            size_t *message_len,
                            const uint8_t *sealed,
                            size_t sealed_len,
                            const uint8_t *context,
                            size_t context_len);

/* ---- NIST's interface for each scheme, named as in PQClean. Each function returns 0, or an
 * error's codekem_status. */

#define CODEKEM_DEFINE_NIST(P) \
    static inline int P##_crypto_kem_keypair(uint8_t *pk, uint8_t *sk) { \
        return codekem_keypair(codekem_scheme_named(P##_CRYPTO_ALGNAME), pk, \
                               P##_CRYPTO_PUBLICKEYBYTES, sk, P##_CRYPTO_SECRETKEYBYTES); \
    } \
    static inline int P##_crypto_kem_enc(uint8_t *ct, uint8_t *ss, const uint8_t *pk) { \
        return codekem_encapsulate(codekem_scheme_named(P##_CRYPTO_ALGNAME), ct, \
                                   P##_CRYPTO_CIPHERTEXTBYTES, ss, P##_CRYPTO_BYTES, pk, \
                                   P##_CRYPTO_PUBLICKEYBYTES); \
    } \
    static inline int P##_crypto_kem_dec(uint8_t *ss, const uint8_t *ct, const uint8_t *sk) { \
        return codekem_decapsulate(codekem_scheme_named(P##_CRYPTO_ALGNAME), ss, P##_CRYPTO_BYTES, \
                                   ct, P##_CRYPTO_CIPHERTEXTBYTES, sk, P##_CRYPTO_SECRETKEYBYTES); \
    }

#define CODEKEM_HQC1_CRYPTO_ALGNAME "hqc-1"
#define CODEKEM_HQC1_CRYPTO_PUBLICKEYBYTES 2241
#define CODEKEM_HQC1_CRYPTO_SECRETKEYBYTES 32
#define CODEKEM_HQC1_CRYPTO_CIPHERTEXTBYTES 4433
#define CODEKEM_HQC1_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_HQC1)

#define CODEKEM_HQC3_CRYPTO_ALGNAME "hqc-3"
#define CODEKEM_HQC3_CRYPTO_PUBLICKEYBYTES 4514
#define CODEKEM_HQC3_CRYPTO_SECRETKEYBYTES 32
#define CODEKEM_HQC3_CRYPTO_CIPHERTEXTBYTES 8978
#define CODEKEM_HQC3_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_HQC3)

#define CODEKEM_HQC5_CRYPTO_ALGNAME "hqc-5"
#define CODEKEM_HQC5_CRYPTO_PUBLICKEYBYTES 7237
#define CODEKEM_HQC5_CRYPTO_SECRETKEYBYTES 32
#define CODEKEM_HQC5_CRYPTO_CIPHERTEXTBYTES 14421
#define CODEKEM_HQC5_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_HQC5)

#define CODEKEM_BIKE1_CRYPTO_ALGNAME "bike-1"
#define CODEKEM_BIKE1_CRYPTO_PUBLICKEYBYTES 1541
#define CODEKEM_BIKE1_CRYPTO_SECRETKEYBYTES 3114
#define CODEKEM_BIKE1_CRYPTO_CIPHERTEXTBYTES 1573
#define CODEKEM_BIKE1_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_BIKE1)

#define CODEKEM_BIKE3_CRYPTO_ALGNAME "bike-3"
#define CODEKEM_BIKE3_CRYPTO_PUBLICKEYBYTES 3083
#define CODEKEM_BIKE3_CRYPTO_SECRETKEYBYTES 6198
#define CODEKEM_BIKE3_CRYPTO_CIPHERTEXTBYTES 3115
#define CODEKEM_BIKE3_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_BIKE3)

#define CODEKEM_BIKE5_CRYPTO_ALGNAME "bike-5"
#define CODEKEM_BIKE5_CRYPTO_PUBLICKEYBYTES 5122
#define CODEKEM_BIKE5_CRYPTO_SECRETKEYBYTES 10276
#define CODEKEM_BIKE5_CRYPTO_CIPHERTEXTBYTES 5154
#define CODEKEM_BIKE5_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_BIKE5)

#define CODEKEM_MCELIECE348864_CRYPTO_ALGNAME "mceliece348864"
#define CODEKEM_MCELIECE348864_CRYPTO_PUBLICKEYBYTES 261120
#define CODEKEM_MCELIECE348864_CRYPTO_SECRETKEYBYTES 6492
#define CODEKEM_MCELIECE348864_CRYPTO_CIPHERTEXTBYTES 96
#define CODEKEM_MCELIECE348864_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE348864)

#define CODEKEM_MCELIECE348864F_CRYPTO_ALGNAME "mceliece348864f"
#define CODEKEM_MCELIECE348864F_CRYPTO_PUBLICKEYBYTES 261120
#define CODEKEM_MCELIECE348864F_CRYPTO_SECRETKEYBYTES 6492
#define CODEKEM_MCELIECE348864F_CRYPTO_CIPHERTEXTBYTES 96
#define CODEKEM_MCELIECE348864F_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE348864F)

#define CODEKEM_MCELIECE348864PC_CRYPTO_ALGNAME "mceliece348864pc"
#define CODEKEM_MCELIECE348864PC_CRYPTO_PUBLICKEYBYTES 261120
#define CODEKEM_MCELIECE348864PC_CRYPTO_SECRETKEYBYTES 6492
#define CODEKEM_MCELIECE348864PC_CRYPTO_CIPHERTEXTBYTES 128
#define CODEKEM_MCELIECE348864PC_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE348864PC)

#define CODEKEM_MCELIECE348864PCF_CRYPTO_ALGNAME "mceliece348864pcf"
#define CODEKEM_MCELIECE348864PCF_CRYPTO_PUBLICKEYBYTES 261120
#define CODEKEM_MCELIECE348864PCF_CRYPTO_SECRETKEYBYTES 6492
#define CODEKEM_MCELIECE348864PCF_CRYPTO_CIPHERTEXTBYTES 128
#define CODEKEM_MCELIECE348864PCF_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE348864PCF)

#define CODEKEM_MCELIECE460896_CRYPTO_ALGNAME "mceliece460896"
#define CODEKEM_MCELIECE460896_CRYPTO_PUBLICKEYBYTES 524160
#define CODEKEM_MCELIECE460896_CRYPTO_SECRETKEYBYTES 13608
#define CODEKEM_MCELIECE460896_CRYPTO_CIPHERTEXTBYTES 156
#define CODEKEM_MCELIECE460896_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE460896)

#define CODEKEM_MCELIECE460896F_CRYPTO_ALGNAME "mceliece460896f"
#define CODEKEM_MCELIECE460896F_CRYPTO_PUBLICKEYBYTES 524160
#define CODEKEM_MCELIECE460896F_CRYPTO_SECRETKEYBYTES 13608
#define CODEKEM_MCELIECE460896F_CRYPTO_CIPHERTEXTBYTES 156
#define CODEKEM_MCELIECE460896F_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE460896F)

#define CODEKEM_MCELIECE460896PC_CRYPTO_ALGNAME "mceliece460896pc"
#define CODEKEM_MCELIECE460896PC_CRYPTO_PUBLICKEYBYTES 524160
#define CODEKEM_MCELIECE460896PC_CRYPTO_SECRETKEYBYTES 13608
#define CODEKEM_MCELIECE460896PC_CRYPTO_CIPHERTEXTBYTES 188
#define CODEKEM_MCELIECE460896PC_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE460896PC)

#define CODEKEM_MCELIECE460896PCF_CRYPTO_ALGNAME "mceliece460896pcf"
#define CODEKEM_MCELIECE460896PCF_CRYPTO_PUBLICKEYBYTES 524160
#define CODEKEM_MCELIECE460896PCF_CRYPTO_SECRETKEYBYTES 13608
#define CODEKEM_MCELIECE460896PCF_CRYPTO_CIPHERTEXTBYTES 188
#define CODEKEM_MCELIECE460896PCF_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE460896PCF)

#define CODEKEM_MCELIECE6688128_CRYPTO_ALGNAME "mceliece6688128"
#define CODEKEM_MCELIECE6688128_CRYPTO_PUBLICKEYBYTES 1044992
#define CODEKEM_MCELIECE6688128_CRYPTO_SECRETKEYBYTES 13932
#define CODEKEM_MCELIECE6688128_CRYPTO_CIPHERTEXTBYTES 208
#define CODEKEM_MCELIECE6688128_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6688128)

#define CODEKEM_MCELIECE6688128F_CRYPTO_ALGNAME "mceliece6688128f"
#define CODEKEM_MCELIECE6688128F_CRYPTO_PUBLICKEYBYTES 1044992
#define CODEKEM_MCELIECE6688128F_CRYPTO_SECRETKEYBYTES 13932
#define CODEKEM_MCELIECE6688128F_CRYPTO_CIPHERTEXTBYTES 208
#define CODEKEM_MCELIECE6688128F_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6688128F)

#define CODEKEM_MCELIECE6688128PC_CRYPTO_ALGNAME "mceliece6688128pc"
#define CODEKEM_MCELIECE6688128PC_CRYPTO_PUBLICKEYBYTES 1044992
#define CODEKEM_MCELIECE6688128PC_CRYPTO_SECRETKEYBYTES 13932
#define CODEKEM_MCELIECE6688128PC_CRYPTO_CIPHERTEXTBYTES 240
#define CODEKEM_MCELIECE6688128PC_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6688128PC)

#define CODEKEM_MCELIECE6688128PCF_CRYPTO_ALGNAME "mceliece6688128pcf"
#define CODEKEM_MCELIECE6688128PCF_CRYPTO_PUBLICKEYBYTES 1044992
#define CODEKEM_MCELIECE6688128PCF_CRYPTO_SECRETKEYBYTES 13932
#define CODEKEM_MCELIECE6688128PCF_CRYPTO_CIPHERTEXTBYTES 240
#define CODEKEM_MCELIECE6688128PCF_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6688128PCF)

#define CODEKEM_MCELIECE6960119_CRYPTO_ALGNAME "mceliece6960119"
#define CODEKEM_MCELIECE6960119_CRYPTO_PUBLICKEYBYTES 1047319
#define CODEKEM_MCELIECE6960119_CRYPTO_SECRETKEYBYTES 13948
#define CODEKEM_MCELIECE6960119_CRYPTO_CIPHERTEXTBYTES 194
#define CODEKEM_MCELIECE6960119_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6960119)

#define CODEKEM_MCELIECE6960119F_CRYPTO_ALGNAME "mceliece6960119f"
#define CODEKEM_MCELIECE6960119F_CRYPTO_PUBLICKEYBYTES 1047319
#define CODEKEM_MCELIECE6960119F_CRYPTO_SECRETKEYBYTES 13948
#define CODEKEM_MCELIECE6960119F_CRYPTO_CIPHERTEXTBYTES 194
#define CODEKEM_MCELIECE6960119F_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6960119F)

#define CODEKEM_MCELIECE6960119PC_CRYPTO_ALGNAME "mceliece6960119pc"
#define CODEKEM_MCELIECE6960119PC_CRYPTO_PUBLICKEYBYTES 1047319
#define CODEKEM_MCELIECE6960119PC_CRYPTO_SECRETKEYBYTES 13948
#define CODEKEM_MCELIECE6960119PC_CRYPTO_CIPHERTEXTBYTES 226
#define CODEKEM_MCELIECE6960119PC_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6960119PC)

#define CODEKEM_MCELIECE6960119PCF_CRYPTO_ALGNAME "mceliece6960119pcf"
#define CODEKEM_MCELIECE6960119PCF_CRYPTO_PUBLICKEYBYTES 1047319
#define CODEKEM_MCELIECE6960119PCF_CRYPTO_SECRETKEYBYTES 13948
#define CODEKEM_MCELIECE6960119PCF_CRYPTO_CIPHERTEXTBYTES 226
#define CODEKEM_MCELIECE6960119PCF_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE6960119PCF)

#define CODEKEM_MCELIECE8192128_CRYPTO_ALGNAME "mceliece8192128"
#define CODEKEM_MCELIECE8192128_CRYPTO_PUBLICKEYBYTES 1357824
#define CODEKEM_MCELIECE8192128_CRYPTO_SECRETKEYBYTES 14120
#define CODEKEM_MCELIECE8192128_CRYPTO_CIPHERTEXTBYTES 208
#define CODEKEM_MCELIECE8192128_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE8192128)

#define CODEKEM_MCELIECE8192128F_CRYPTO_ALGNAME "mceliece8192128f"
#define CODEKEM_MCELIECE8192128F_CRYPTO_PUBLICKEYBYTES 1357824
#define CODEKEM_MCELIECE8192128F_CRYPTO_SECRETKEYBYTES 14120
#define CODEKEM_MCELIECE8192128F_CRYPTO_CIPHERTEXTBYTES 208
#define CODEKEM_MCELIECE8192128F_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE8192128F)

#define CODEKEM_MCELIECE8192128PC_CRYPTO_ALGNAME "mceliece8192128pc"
#define CODEKEM_MCELIECE8192128PC_CRYPTO_PUBLICKEYBYTES 1357824
#define CODEKEM_MCELIECE8192128PC_CRYPTO_SECRETKEYBYTES 14120
#define CODEKEM_MCELIECE8192128PC_CRYPTO_CIPHERTEXTBYTES 240
#define CODEKEM_MCELIECE8192128PC_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE8192128PC)

#define CODEKEM_MCELIECE8192128PCF_CRYPTO_ALGNAME "mceliece8192128pcf"
#define CODEKEM_MCELIECE8192128PCF_CRYPTO_PUBLICKEYBYTES 1357824
#define CODEKEM_MCELIECE8192128PCF_CRYPTO_SECRETKEYBYTES 14120
#define CODEKEM_MCELIECE8192128PCF_CRYPTO_CIPHERTEXTBYTES 240
#define CODEKEM_MCELIECE8192128PCF_CRYPTO_BYTES 32
CODEKEM_DEFINE_NIST(CODEKEM_MCELIECE8192128PCF)

#undef CODEKEM_DEFINE_NIST

#ifdef __cplusplus
}
#endif

#endif
