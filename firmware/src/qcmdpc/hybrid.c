/* Hybrid encryption over QC-MDPC Niederreiter (section 3.2 of its paper).
 *
 *   k1 || k2   = SHA-256(e)                e is a random error, as 2r bits
 *   T          = AES-CBC(k1, IV, message)  with PKCS #7 padding
 *   ciphertext = s' || IV || T || AES-CMAC(k2, s' || IV || T)
 *
 * Unlike the paper's, the tag covers the IV, and the keys after a decoding failure are
 * SHA-256(σ || s') for a secret σ. The code and the cipher never have their memory at once. */
#include "../symmetric/modes.h"
#include "../symmetric/sha256.h"
#include "niederreiter.h"

#ifdef CKEM_NIEDERREITER

typedef struct {
    uint32_t words[8];
} keys;

#define K1(keys) ((keys)->words)
#define K2(keys) ((keys)->words + 4)

static size_t error_bytes(const struct ckem_qcmdpc_set *set) {
    return (2u * set->r + 7) / 8;
}

static size_t chunk_of(size_t left) {
    return left < CKEM_CHUNK ? left : CKEM_CHUNK;
}

/* Writes s', the IV and the message to `ciphertext`. */
static CKEM_NOINLINE ckem_status encapsulate(const struct ckem_qcmdpc_set *set, keys *k,
                                             uint8_t *ciphertext, const uint8_t *message,
                                             size_t len, const uint8_t *public_key,
                                             const ckem_random *random,
                                             const ckem_engines *engines) {
    ckem_limb work[CKEM_SYNDROME_LIMBS];
    uint8_t error[CKEM_MAX_ERROR], *iv = ciphertext + CKEM_NIEDERREITER_SYNDROME_BYTES(set->r);
    ckem_status status = CKEM_ERROR_RANDOMNESS;
    if (ckem_sample(error, set->t, (uint16_t)(2 * set->r), random) == CKEM_OK &&
        random->fill(random->context, (uint8_t *)work, CKEM_BLOCK) == 0) {
        if (len > 0) {
            memmove(iv + CKEM_BLOCK, message, len);
        }
        memcpy(iv, work, CKEM_BLOCK);
        ckem_public_syndrome(set, ciphertext, error, public_key, work);
        memset(work, 0, CKEM_LIMBS(2u * set->r) * sizeof *work);
        for (unsigned i = 0; i < set->t; i++) {
            ckem_flip_bit(work, ckem_position(error, i));
        }
        status = ckem_sha256(k->words, work, error_bytes(set), engines);
    }
    ckem_wipe(work, sizeof work);
    ckem_wipe(error, sizeof error);
    return status;
}

/* Pads and encrypts the `len` bytes at `body`, which follow the IV, and appends the tag. */
static CKEM_NOINLINE ckem_status seal(const keys *k, const uint8_t *ciphertext, uint8_t *body,
                                      size_t len, const ckem_engines *engines) {
    const size_t padding = CKEM_BLOCK - len % CKEM_BLOCK;
    memset(body + len, (int)padding, padding);
    len += padding;

    struct ckem_cipher cipher;
    ckem_cipher_start(&cipher, engines);
    ckem_cipher_set_key(&cipher, K1(k));
    memcpy(cipher.chain, body - CKEM_BLOCK, CKEM_BLOCK);
    for (size_t chunk; (chunk = chunk_of(len)) > 0; body += chunk, len -= chunk) {
        memcpy(cipher.data, body, chunk);
        ckem_cbc_encrypt(&cipher, chunk);
        memcpy(body, cipher.data, chunk);
    }
    ckem_cipher_set_key(&cipher, K2(k));
    ckem_cmac(&cipher, ciphertext, (size_t)(body - ciphertext));
    memcpy(body, cipher.chain, CKEM_BLOCK);

    ckem_status status = cipher.failed ? CKEM_ERROR_ENGINE : CKEM_OK;
    ckem_wipe(&cipher, sizeof cipher);
    return status;
}

ckem_status ckem_hybrid_encrypt(unsigned r, uint8_t *ciphertext, const uint8_t *message,
                                size_t message_len, const uint8_t *public_key,
                                const ckem_random *random, const ckem_engines *engines) {
    const struct ckem_qcmdpc_set *set = ckem_niederreiter_set(r);
    if (!set) {
        return CKEM_ERROR_ARGUMENT;
    }
    if (message_len > SIZE_MAX - CKEM_HYBRID_CIPHERTEXT_BYTES(r, 0)) {
        return CKEM_ERROR_LENGTH;
    }
    if (!ckem_is_element(set->r, public_key)) {
        return CKEM_ERROR_KEY;
    }
    keys k;
    ckem_status status =
        encapsulate(set, &k, ciphertext, message, message_len, public_key, random, engines);
    if (status == CKEM_OK) {
        uint8_t *body = ciphertext + CKEM_NIEDERREITER_SYNDROME_BYTES(r) + CKEM_BLOCK;
        status = seal(&k, ciphertext, body, message_len, engines);
    }
    if (status == CKEM_ERROR_ENGINE) {
        ckem_wipe(ciphertext, CKEM_HYBRID_CIPHERTEXT_BYTES(r, message_len));
    }
    ckem_wipe(&k, sizeof k);
    ckem_wipe_stack(CKEM_ENCRYPTION_STACK);
    return status;
}

/* Makes both hashes, and keeps one, so that a decoding failure does not show. */
static CKEM_NOINLINE ckem_status decapsulate(const struct ckem_qcmdpc_set *set, keys *k,
                                             const uint8_t *syndrome, const uint8_t *secret_key,
                                             const ckem_engines *engines) {
    if (!ckem_is_secret_key(set, secret_key)) {
        return CKEM_ERROR_KEY;
    }
    ckem_limb work[CKEM_FINDING_LIMBS], *rejection = work + CKEM_TWICE_LIMBS(CKEM_MAX_R);
    const ckem_limb found = ckem_find_error(set, syndrome, secret_key, work);
    ckem_status status = ckem_sha256(k->words, work, error_bytes(set), engines);
    if (status == CKEM_OK) {
        const size_t len = CKEM_NIEDERREITER_SYNDROME_BYTES(set->r);
        memcpy(work, secret_key + 4 * set->d, CKEM_SIGMA);
        memcpy((uint8_t *)work + CKEM_SIGMA, syndrome, len);
        status = ckem_sha256(rejection, work, CKEM_SIGMA + len, engines);
        for (unsigned i = 0; i < 8; i++) {
            k->words[i] = ckem_select(found, k->words[i], rejection[i]);
        }
    }
    ckem_wipe(work, sizeof work);
    return status;
}

/* All ones if the tag after `len` bytes is theirs. */
static ckem_limb check_tag(struct ckem_cipher *cipher, const uint8_t *covered, size_t len) {
    ckem_cmac(cipher, covered, len);
    ckem_limb difference = 0;
    for (unsigned i = 0; i < CKEM_BLOCK; i++) {
        difference |= ckem_opaque(((const uint8_t *)cipher->chain)[i] ^ covered[len + i]);
    }
    return ckem_equal((uint16_t)difference, 0);
}

/* All ones if the block ends with its padding. */
static ckem_limb check_padding(const uint8_t *block) {
    const uint8_t padding = block[CKEM_BLOCK - 1];
    ckem_limb valid = ckem_less(0, padding) & ckem_less(padding, CKEM_BLOCK + 1);
    for (uint16_t i = 0; i < CKEM_BLOCK; i++) {
        valid &= ~ckem_less(i, padding) | ckem_equal(block[CKEM_BLOCK - 1 - i], padding);
    }
    return valid;
}

/* The same work is done for any tag and padding, and a mask decides what `message` gets. `body` is
 * the `len` bytes of T. */
static CKEM_NOINLINE ckem_status unseal(const keys *k, uint8_t *message, size_t *message_len,
                                        const uint8_t *ciphertext, const uint8_t *body, size_t len,
                                        const ckem_engines *engines) {
    struct ckem_cipher cipher;
    const uint8_t *plain = (const uint8_t *)cipher.data;
    ckem_cipher_start(&cipher, engines);
    ckem_cipher_set_key(&cipher, K2(k));
    ckem_limb valid = check_tag(&cipher, ciphertext, (size_t)(body - ciphertext) + len);

    /* The last block comes first, since wrong padding must release nothing either. */
    const size_t whole = len - CKEM_BLOCK;
    uint8_t last[CKEM_BLOCK];
    ckem_cipher_set_key(&cipher, K1(k));
    memcpy(cipher.chain, body + whole - CKEM_BLOCK, CKEM_BLOCK);
    memcpy(cipher.data, body + whole, CKEM_BLOCK);
    ckem_cbc_decrypt(&cipher, CKEM_BLOCK);
    memcpy(last, plain, CKEM_BLOCK);
    valid &= check_padding(last);
    const uint16_t rest = (uint16_t)((CKEM_BLOCK - last[CKEM_BLOCK - 1]) & valid);

    size_t done = 0;
    memcpy(cipher.chain, body - CKEM_BLOCK, CKEM_BLOCK);
    for (size_t chunk; !cipher.failed && (chunk = chunk_of(whole - done)) > 0; done += chunk) {
        memcpy(cipher.data, body + done, chunk);
        ckem_cbc_decrypt(&cipher, chunk);
        for (size_t i = 0; i < chunk; i++) {
            message[done + i] = (uint8_t)ckem_select(valid, plain[i], message[done + i]);
        }
    }

    ckem_status status = CKEM_ERROR_ENGINE;
    if (cipher.failed) {
        ckem_wipe(message, done);
    } else {
        for (uint16_t i = 0; i < CKEM_BLOCK - 1; i++) {
            message[done + i] =
                (uint8_t)ckem_select(ckem_less(i, rest), last[i], message[done + i]);
        }
        *message_len = (whole + rest) & (0 - (size_t)(valid & 1));
        status = (ckem_status)(~valid & CKEM_ERROR_DECRYPT);
    }
    ckem_wipe(last, sizeof last);
    ckem_wipe(&cipher, sizeof cipher);
    return status;
}

ckem_status ckem_hybrid_decrypt(unsigned r, uint8_t *message, size_t *message_len,
                                const uint8_t *ciphertext, size_t ciphertext_len,
                                const uint8_t *secret_key, const ckem_engines *engines) {
    const struct ckem_qcmdpc_set *set = ckem_niederreiter_set(r);
    *message_len = 0;
    if (!set) {
        return CKEM_ERROR_ARGUMENT;
    }
    const size_t start = CKEM_NIEDERREITER_SYNDROME_BYTES(r) + CKEM_BLOCK;
    const size_t len = ciphertext_len - start - CKEM_BLOCK;
    if (ciphertext_len < CKEM_HYBRID_CIPHERTEXT_BYTES(r, 0) || len % CKEM_BLOCK != 0) {
        return CKEM_ERROR_LENGTH;
    }
    keys k;
    ckem_status status = decapsulate(set, &k, ciphertext, secret_key, engines);
    if (status == CKEM_OK) {
        status = unseal(&k, message, message_len, ciphertext, ciphertext + start, len, engines);
    }
    ckem_wipe(&k, sizeof k);
    ckem_wipe_stack(CKEM_DECRYPTION_STACK);
    return status;
}

#endif
