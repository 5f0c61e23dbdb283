/* The answers that the Rust tests pin, read from their files. AES and SHA-256 are OpenSSL's. */
#include "tests.h"
#include <openssl/evp.h>
#include <openssl/sha.h>

/* NIST's generator, AES-256 CTR_DRBG: the key, then the counter. */
typedef struct {
    uint8_t state[48];
} drbg;

static void keystream(drbg *g, uint8_t *out, size_t len) {
    EVP_CIPHER_CTX *aes = EVP_CIPHER_CTX_new();
    CHECK(EVP_EncryptInit_ex(aes, EVP_aes_256_ecb(), NULL, g->state, NULL));
    for (size_t at = 0; at < len; at += 16) {
        uint8_t block[32];
        int written;
        for (int i = 47; i >= 32 && ++g->state[i] == 0; i--) {
        }
        CHECK(EVP_EncryptUpdate(aes, block, &written, g->state + 32, 16) && written == 16);
        memcpy(out + at, block, len - at < 16 ? len - at : 16);
    }
    EVP_CIPHER_CTX_free(aes);
}

static int draw(void *g, uint8_t *out, size_t len) {
    drbg next;
    keystream(g, out, len);
    keystream(g, next.state, 48);
    *(drbg *)g = next;
    return 0;
}

static drbg seeded(const uint8_t seed[48]) {
    drbg g = {{0}};
    draw(&g, NULL, 0);
    for (int i = 0; i < 48; i++) {
        g.state[i] ^= seed[i];
    }
    return g;
}

/* Bytes that are hashed once they are all there. */
typedef struct {
    uint8_t bytes[100 * 4 * 32];
    size_t len;
} transcript;

static void add(transcript *t, const uint8_t *bytes, size_t len) {
    CHECK(t->len + len <= sizeof t->bytes);
    memcpy(t->bytes + t->len, bytes, len);
    t->len += len;
}

static void add_digest(transcript *t, const uint8_t *bytes, size_t len) {
    uint8_t digest[32];
    add(t, SHA256(bytes, len, digest), 32);
}

/* Checks that the first digest in `pinned` is the transcript's. */
static void check_digest(transcript *t, const char *pinned) {
    uint8_t digest[32];
    char hex[65];
    SHA256(t->bytes, t->len, digest);
    for (int i = 0; i < 32; i++) {
        snprintf(hex + 2 * i, 3, "%02x", digest[i]);
    }
    CHECK(strcmp(pinned, hex) == 0);
    t->len = 0;
}

/* Decapsulates from the key's bytes and from a kept key. */
static void decapsulate(const exchange *e, uint8_t ss[SS]) {
    uint8_t again[SS];
    codekem_secret_key *key;
    OK(codekem_decapsulate(e->s, ss, SS, e->ct, e->ct_len, e->sk, e->sk_len));
    OK(codekem_secret_key_new(&key, e->s, e->sk, e->sk_len));
    OK(codekem_secret_key_decapsulate(key, again, SS, e->ct, e->ct_len));
    CHECK(memcmp(ss, again, SS) == 0);
    codekem_secret_key_free(key);
}

static void add_rejection(transcript *t, exchange *e, size_t flipped) {
    uint8_t ss[SS];
    e->ct[flipped] ^= 1;
    decapsulate(e, ss);
    e->ct[flipped] ^= 1;
    add(t, ss, SS);
}

static drbg record_seeds(void) {
    uint8_t counting[48];
    for (int i = 0; i < 48; i++) {
        counting[i] = (uint8_t)i;
    }
    return seeded(counting);
}

static void next_record(transcript *t, exchange *e, drbg *seeds) {
    uint8_t seed[64], ss[SS];
    draw(seeds, seed, 48);
    drbg g = seeded(seed);
    draw(&g, seed, e->s->seed_len);
    OK(codekem_keypair_from_seed(e->s, e->pk, e->pk_len, e->sk, e->sk_len, seed, e->s->seed_len));
    OK(codekem_encapsulate_with(e->s, e->ct, e->ct_len, e->ss, SS, e->pk, e->pk_len, draw, &g));
    decapsulate(e, ss);
    CHECK(memcmp(ss, e->ss, SS) == 0);
    add_digest(t, e->pk, e->pk_len);
    add_digest(t, e->sk, e->sk_len);
    add_digest(t, e->ct, e->ct_len);
    add(t, e->ss, SS);
}

/* `line` holds the fields after the scheme's name, which its file explains. */
static void check_line(exchange *e, const char *line) {
    static transcript records, rejections;
    char all[65], flips[64], rejected[65];
    int total;
    CHECK(sscanf(line, "%d %64s %*s %63s %64s", &total, all, flips, rejected) == 4);
    drbg seeds = record_seeds();
    for (int count = 0; count < total; count++) {
        next_record(&records, e, &seeds);
        for (char *flip = flips; count < 2 && *flip != '\0'; flip += *flip == ',') {
            add_rejection(&rejections, e, strtoul(flip, &flip, 10));
        }
    }
    check_digest(&records, all);
    check_digest(&rejections, rejected);
}

void known_answers(void) {
    size_t len;
    char *answers = (char *)read_file("crates/codekem/tests/known-answers.txt", &len);
    for (size_t i = 0; codekem_scheme_at(i) != NULL; i++) {
        exchange e = exchange_buffers(codekem_scheme_at(i));
        char label[40];
        snprintf(label, sizeof label, "\n%s ", e.s->name);
        const char *line = strstr(answers, label);
        CHECK(line != NULL);
        check_line(&e, line + strlen(label));
        exchange_free(&e);
    }
    free(answers);
}

/* Identities and messages that Rust wrote. */
void frozen_messages(void) {
    const char *names[] = {"v1", "v1-hqc", "v1-bike"};
    for (int i = 0; i < 3; i++) {
        char path[80];
        size_t identity_len, sealed_len, len;
        snprintf(path, sizeof path, "crates/codekem/tests/fixtures/%s.identity", names[i]);
        uint8_t *identity = read_file(path, &identity_len);
        snprintf(path, sizeof path, "crates/codekem/tests/fixtures/%s.sealed", names[i]);
        uint8_t *sealed = read_file(path, &sealed_len), out[64];

        codekem_keys *keys;
        OK(codekem_keys_new(&keys, identity, identity_len));
        OK(codekem_open(keys, out, 64, &len, sealed, sealed_len, (const uint8_t *)"fixture", 7));
        CHECK(len == 18 && memcmp(out, "Format version 1.\n", len) == 0);

        const codekem_scheme *s = codekem_recipient_scheme(codekem_keys_recipient(keys));
        OK(codekem_identity_from_seed(s, out, identity_len, identity + identity_len - 32, 32));
        CHECK(memcmp(out, identity, identity_len) == 0);
        codekem_keys_free(keys);
        free(identity);
        free(sealed);
    }
}
