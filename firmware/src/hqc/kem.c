/* HQC-1's KeyGen, Encaps and Decaps. Every product has a sparse factor, and is a sum of
 * rotations. */
#include "../ring/ring.h"
#include "../symmetric/keccak.h"
#include "code.h"
#include "codekem/hqc.h"
#include "sample.h"

#ifndef __AVR__
#define N CKEM_HQC_N
#define SEED 32
#define MESSAGE CKEM_HQC_MESSAGE
#define SALT 16
#define ELEMENT_BYTES ((N + 7) / 8)
#define CODEWORD_BYTES (4 * CKEM_HQC_CODEWORD_LIMBS)

/* A ciphertext is u, v and the salt. */
#define V_AT ELEMENT_BYTES
#define SALT_AT (V_AT + CODEWORD_BYTES)

/* What marks a key as loaded. Memory that was never set is unlikely to hold it. */
#define LOADED 0x4851

/* The byte that ends the input of each of the specification's hash functions. */
enum { HASH_G, HASH_H, HASH_I, HASH_J };

/* Every buffer of an operation, so that one call wipes them all. */
typedef struct {
    uint32_t sum[CKEM_LIMBS(N)];
    union {
        uint32_t twice[CKEM_TWICE_LIMBS(N)];
        ckem_hqc_field field;
        ckem_hqc_spectrum spectrum;
    } room;
    ckem_keccak sponge;
    uint8_t seeds[2][SEED], rejection[SEED];
    uint8_t message[MESSAGE], symbols[CKEM_HQC_SYMBOLS];
    /* x in KeyGen, and r2 in Encaps. */
    uint8_t positions[2 * CKEM_HQC_W_R];
    /* e and r1, which are used only as elements. */
    uint8_t others[2 * CKEM_HQC_W_R];
} workspace;

static void begin(ckem_keccak *sponge, ckem_keccak_function function, const uint8_t *bytes,
                  size_t len) {
    ckem_keccak_begin(sponge, function);
    ckem_keccak_absorb(sponge, bytes, len);
}

static void end(ckem_keccak *sponge, uint8_t last_byte, void *out, size_t len) {
    ckem_keccak_absorb(sponge, &last_byte, 1);
    ckem_keccak_squeeze(sponge, out, len);
}

/* Zero if two strings are equal. */
static uint32_t difference(const void *first, const void *second, size_t len) {
    const uint8_t *a = first, *b = second;
    uint32_t any = 0;
    for (; len >= 4; len -= 4, a += 4, b += 4) {
        any |= ckem_word_at(a) ^ ckem_word_at(b);
    }
    while (len-- > 0) {
        any |= *a++ ^ *b++;
    }
    return ckem_opaque(any);
}

/* Only a source that is stuck gives the same 16 bytes twice. */
static CKEM_NOINLINE int is_stuck(const uint8_t *first, const uint8_t *second) {
    int are_equal = difference(first, second, 16) == 0;
    CKEM_DECLASSIFY(are_equal);
    return are_equal;
}

/* sum += (the first n bits of `dense`) * (the sum of x^position). */
static void add_product(workspace *w, const void *dense, const uint8_t *positions, uint8_t count) {
    w->room.twice[CKEM_LIMBS(N) - 1] = 0;
    memcpy(w->room.twice, dense, ELEMENT_BYTES);
    ckem_ring_truncate(N, w->room.twice);
    ckem_ring_double(N, w->room.twice);
#ifdef CKEM_NO_DATA_CACHE
    ckem_ring_add_rotations(N, w->sum, w->room.twice, positions, count);
#else
    ckem_ring_add_rotations_by_masks(N, w->sum, w->room.twice, positions, count);
#endif
}

static void expand_h(workspace *w, ckem_hqc1_key *key, const uint8_t *seed) {
    begin(&w->sponge, CKEM_SHAKE256, seed, SEED);
    ckem_keccak_squeeze(&w->sponge, key->h, sizeof key->h);
}

static void hash_public_key(workspace *w, ckem_hqc1_key *key, const uint8_t *seed) {
    begin(&w->sponge, CKEM_SHA3_256, seed, SEED);
    ckem_keccak_absorb(&w->sponge, (const uint8_t *)key->s, ELEMENT_BYTES);
    end(&w->sponge, HASH_H, key->digest, SEED);
}

/* KeyGen, without the digest. It leaves the seed of h in `seeds[1]`. */
static CKEM_NOINLINE void derive(workspace *w, ckem_hqc1_key *key, const uint8_t *secret_key) {
    begin(&w->sponge, CKEM_SHAKE256, secret_key, SEED);
    end(&w->sponge, MESSAGE, w->seeds[0], SEED);
    ckem_keccak_squeeze(&w->sponge, key->sigma, MESSAGE);
    begin(&w->sponge, CKEM_SHA3_512, w->seeds[0], SEED);
    end(&w->sponge, HASH_I, w->seeds, 2 * SEED);

    /* s = x + h * y */
    begin(&w->sponge, CKEM_SHAKE256, w->seeds[0], SEED);
    ckem_hqc_sample_uniform(w->sum, key->y, &w->sponge);
    ckem_hqc_sample_uniform(w->sum, w->positions, &w->sponge);
    expand_h(w, key, w->seeds[1]);
    add_product(w, key->h, key->y, CKEM_HQC_W);
    memcpy(key->s, w->sum, sizeof key->s);
}

/* Leaves K in `seeds[0]`, v in `sum`, and what `make_u` needs. */
static void make_v(workspace *w, const ckem_hqc1_key *key, const uint8_t *salt) {
    begin(&w->sponge, CKEM_SHA3_512, key->digest, SEED);
    ckem_keccak_absorb(&w->sponge, w->message, MESSAGE);
    ckem_keccak_absorb(&w->sponge, salt, SALT);
    end(&w->sponge, HASH_G, w->seeds, 2 * SEED);

    /* v = encode(m) + s * r2 + e */
    begin(&w->sponge, CKEM_SHAKE256, w->seeds[1], SEED);
    ckem_hqc_sample_fixed_time(w->sum, w->positions, &w->sponge);
    ckem_hqc_sample_fixed_time(w->sum, w->others, &w->sponge);
    add_product(w, key->s, w->positions, CKEM_HQC_W_R);
    ckem_hqc_reed_solomon_encode(w->symbols, w->message, &w->room.field);
    ckem_hqc_reed_muller_add(w->sum, w->symbols);
}

/* Leaves u = r1 + h * r2 in `sum`. */
static void make_u(workspace *w, const ckem_hqc1_key *key) {
    ckem_hqc_sample_fixed_time(w->sum, w->others, &w->sponge);
    add_product(w, key->h, w->positions, CKEM_HQC_W_R);
}

static CKEM_NOINLINE ckem_status encapsulate(workspace *w, ckem_hqc1_key *key, uint8_t *ciphertext,
                                             uint8_t *shared_secret, const uint8_t *public_key,
                                             const ckem_random *random) {
    uint8_t *salt = ciphertext + SALT_AT;
    if (public_key[CKEM_HQC1_PUBLIC_KEY_BYTES - 1] >> N % 8 != 0) {
        return CKEM_ERROR_KEY;
    }
    if (random->fill(random->context, w->message, MESSAGE) != 0 ||
        random->fill(random->context, salt, SALT) != 0 || is_stuck(w->message, salt)) {
        return CKEM_ERROR_RANDOMNESS;
    }
    memcpy(key->s, public_key + SEED, ELEMENT_BYTES);
    expand_h(w, key, public_key);
    hash_public_key(w, key, public_key);
    make_v(w, key, salt);
    memcpy(ciphertext + V_AT, w->sum, CODEWORD_BYTES);
    make_u(w, key);
    memcpy(ciphertext, w->sum, ELEMENT_BYTES);
    memcpy(shared_secret, w->seeds[0], SEED);
    return CKEM_OK;
}

static CKEM_NOINLINE void decapsulate(workspace *w, uint8_t *shared_secret,
                                      const uint8_t *ciphertext, const ckem_hqc1_key *key) {
    /* m = decode(v + u * y) */
    w->sum[CKEM_HQC_CODEWORD_LIMBS] = 0;
    memcpy(w->sum, ciphertext + V_AT, CODEWORD_BYTES);
    add_product(w, ciphertext, key->y, CKEM_HQC_W);
    ckem_hqc_reed_muller_decode(w->symbols, w->sum, w->room.spectrum);
    ckem_hqc_reed_solomon_decode(w->message, w->symbols, &w->room.field);

    make_v(w, key, ciphertext + SALT_AT);
    uint32_t any = difference(w->sum, ciphertext + V_AT, CODEWORD_BYTES);
    make_u(w, key);
    any |= difference(w->sum, ciphertext, ELEMENT_BYTES);

    begin(&w->sponge, CKEM_SHA3_256, key->digest, SEED);
    ckem_keccak_absorb(&w->sponge, key->sigma, MESSAGE);
    ckem_keccak_absorb(&w->sponge, ciphertext, CKEM_HQC1_CIPHERTEXT_BYTES);
    end(&w->sponge, HASH_J, w->rejection, SEED);
    uint32_t is_damaged = 0u - ckem_opaque((any | (0u - any)) >> 31);
    for (unsigned i = 0; i < SEED; i++) {
        shared_secret[i] = (uint8_t)ckem_select(is_damaged, w->rejection[i], w->seeds[0][i]);
    }
}

static void wipe(workspace *w) {
    ckem_wipe_stack(CKEM_KEM_STACK);
    ckem_wipe(w, sizeof *w);
}

ckem_status ckem_hqc1_generate(uint8_t *public_key, uint8_t *secret_key,
                               const ckem_random *random) {
    if (random->fill(random->context, secret_key, SEED) != 0 ||
        is_stuck(secret_key, secret_key + 16)) {
        ckem_wipe_stack(CKEM_KEM_STACK);
        ckem_wipe(secret_key, CKEM_HQC1_SECRET_KEY_BYTES);
        ckem_wipe(public_key, CKEM_HQC1_PUBLIC_KEY_BYTES);
        return CKEM_ERROR_RANDOMNESS;
    }
    ckem_hqc1_public_key(public_key, secret_key);
    return CKEM_OK;
}

void ckem_hqc1_public_key(uint8_t *public_key, const uint8_t *secret_key) {
    ckem_hqc1_key key;
    workspace w;
    derive(&w, &key, secret_key);
    memcpy(public_key, w.seeds[1], SEED);
    memcpy(public_key + SEED, key.s, ELEMENT_BYTES);
    ckem_hqc1_wipe(&key);
    wipe(&w);
}

ckem_status ckem_hqc1_encapsulate(uint8_t *ciphertext, uint8_t *shared_secret,
                                  const uint8_t *public_key, const ckem_random *random) {
    ckem_hqc1_key key;
    workspace w;
    ckem_status status = encapsulate(&w, &key, ciphertext, shared_secret, public_key, random);
    if (status != CKEM_OK) {
        ckem_wipe(ciphertext, CKEM_HQC1_CIPHERTEXT_BYTES);
        ckem_wipe(shared_secret, CKEM_HQC1_SHARED_SECRET_BYTES);
    }
    ckem_hqc1_wipe(&key);
    wipe(&w);
    return status;
}

void ckem_hqc1_load(ckem_hqc1_key *key, const uint8_t *secret_key) {
    workspace w;
    derive(&w, key, secret_key);
    hash_public_key(&w, key, w.seeds[1]);
    key->is_loaded = LOADED;
    wipe(&w);
}

ckem_status ckem_hqc1_decapsulate(uint8_t *shared_secret, const uint8_t *ciphertext,
                                  const ckem_hqc1_key *key) {
    workspace w;
    if (key->is_loaded != LOADED) {
        ckem_wipe(shared_secret, CKEM_HQC1_SHARED_SECRET_BYTES);
        return CKEM_ERROR_ARGUMENT;
    }
    decapsulate(&w, shared_secret, ciphertext, key);
    wipe(&w);
    return CKEM_OK;
}

void ckem_hqc1_wipe(ckem_hqc1_key *key) {
    ckem_wipe(key, sizeof *key);
}
#endif
