/* Every operation of every scheme. */
#include "tests.h"

void table(void) {
    const codekem_scheme *s;
    size_t count = 0;
    for (; (s = codekem_scheme_at(count)) != NULL; count++) {
        CHECK(codekem_scheme_named(s->name) == s && s->shared_secret_len == SS);
    }
    CHECK(count == 26);
    CHECK(codekem_scheme_at(SIZE_MAX) == NULL && codekem_scheme_named(NULL) == NULL);
    CHECK(codekem_scheme_named("") == NULL && codekem_scheme_named("\xff") == NULL);
    CHECK(codekem_scheme_named("hqc-2") == NULL);
    CHECK(strcmp(codekem_last_error(), "unknown scheme \"hqc-2\"") == 0);
    /* A secret in place of a name, as text and as bytes that have a zero among them. */
    CHECK(codekem_scheme_named("zzzzzzzzzzzzzzzzzzzzzzzzzzzzzzzz") == NULL);
    CHECK(strcmp(codekem_last_error(), "unknown scheme (too long to be a name)") == 0);
    CHECK(codekem_scheme_named("zz\x9czzzz") == NULL && !strchr(codekem_last_error(), 'z'));

    CHECK(strcmp(codekem_scheme_named(CODEKEM_DEFAULT_SCHEME)->trust, "recommended") == 0);
    s = codekem_scheme_named("BIKE-3");
    CHECK(!strcmp(s->trust, "caution") && !strcmp(s->revision, "5.1") && s->category == 3);
    CHECK(strstr(s->reason, "failure rate") != NULL);
    CHECK(strcmp(codekem_version(), CODEKEM_VERSION) == 0);
#ifdef __x86_64__
    CHECK((strncmp(codekem_backend(), "avx", 3) == 0) == !!__builtin_cpu_supports("avx2"));
#endif

    /* Each status has a text of its own. */
    for (int a = CODEKEM_OK; a <= CODEKEM_ERROR_MEMORY; a++) {
        for (int b = -1; b < a; b++) {
            CHECK(strcmp(codekem_status_text(a), codekem_status_text(b)) != 0);
        }
    }
}

typedef struct {
    const char *name;
    size_t pk_len, sk_len, ct_len, ss_len;
    int (*keypair)(uint8_t *pk, uint8_t *sk);
    int (*enc)(uint8_t *ct, uint8_t *ss, const uint8_t *pk);
    int (*dec)(uint8_t *ss, const uint8_t *ct, const uint8_t *sk);
} nist;

#define NIST(P)                                                                                    \
    {                                                                                              \
        P##_CRYPTO_ALGNAME, P##_CRYPTO_PUBLICKEYBYTES, P##_CRYPTO_SECRETKEYBYTES,                  \
            P##_CRYPTO_CIPHERTEXTBYTES, P##_CRYPTO_BYTES, P##_crypto_kem_keypair,                  \
            P##_crypto_kem_enc, P##_crypto_kem_dec                                                 \
    }
#define LEVELS(P) NIST(P##1), NIST(P##3), NIST(P##5)
#define VARIANTS(P) NIST(P), NIST(P##F), NIST(P##PC), NIST(P##PCF)

void nist_interface(void) {
    static const nist all[] = {
        LEVELS(CODEKEM_HQC),
        LEVELS(CODEKEM_BIKE),
        VARIANTS(CODEKEM_MCELIECE348864),
        VARIANTS(CODEKEM_MCELIECE460896),
        VARIANTS(CODEKEM_MCELIECE6688128),
        VARIANTS(CODEKEM_MCELIECE6960119),
        VARIANTS(CODEKEM_MCELIECE8192128),
    };
    const size_t count = sizeof all / sizeof *all;
    CHECK(codekem_scheme_at(count) == NULL);
    for (const nist *n = all; n < all + count; n++) {
        exchange e = exchange_buffers(codekem_scheme_at((size_t)(n - all)));
        CHECK(strcmp(n->name, e.s->name) == 0 && n->ss_len == SS);
        CHECK(n->pk_len == e.pk_len && n->sk_len == e.sk_len && n->ct_len == e.ct_len);
        uint8_t first[SS], ss[SS];
        OK(n->keypair(e.pk, e.sk));
        OK(n->enc(e.ct, first, e.pk));
        OK(codekem_decapsulate(e.s, ss, SS, e.ct, e.ct_len, e.sk, e.sk_len));
        CHECK(memcmp(ss, first, SS) == 0);

        codekem_public_key *key;
        OK(codekem_public_key_new(&key, e.s, e.pk, e.pk_len));
        memset(e.pk, 0, e.pk_len);
        OK(codekem_public_key_encapsulate(key, e.ct, e.ct_len, e.ss, SS));
        OK(n->dec(ss, e.ct, e.sk));
        CHECK(memcmp(ss, e.ss, SS) == 0 && memcmp(ss, first, SS) != 0);

        CHECK(n->keypair(NULL, e.sk) == CODEKEM_ERROR_NULL);
        CHECK(n->enc(e.ct, ss, NULL) == CODEKEM_ERROR_NULL);
        CHECK(n->dec(NULL, e.ct, e.sk) == CODEKEM_ERROR_NULL);
        codekem_public_key_free(key);
        exchange_free(&e);
    }
}

static void seal_and_open(const codekem_recipient *recipient, const codekem_keys *keys) {
    size_t overhead = codekem_recipient_scheme(recipient)->seal_overhead, len;
    uint8_t *sealed = buffer(overhead + 6), opened[5];
    OK(codekem_seal(recipient, sealed, overhead + 6, &len, (const uint8_t *)"hello", 5, NULL, 0));
    CHECK(len == overhead + 5 && sealed[len] == FILLER);
    OK(codekem_open(keys, opened, 5, &len, sealed, len, NULL, 0));
    CHECK(len == 5 && memcmp(opened, "hello", 5) == 0);

    OK(codekem_seal(recipient, sealed, overhead, &len, NULL, 0, opened, 5));
    OK(codekem_open(keys, NULL, 0, &len, sealed, len, opened, 5));
    CHECK(len == 0);
    free(sealed);
}

void sealing(void) {
    const codekem_scheme *s;
    for (size_t i = 0; (s = codekem_scheme_at(i)) != NULL; i++) {
        codekem_keys *keys = keys_new(s);
        const uint8_t *published = codekem_recipient_bytes(codekem_keys_recipient(keys));
        codekem_recipient *recipient;
        OK(codekem_recipient_new(&recipient, published, s->recipient_len));
        CHECK(codekem_recipient_scheme(recipient) == s);
        seal_and_open(recipient, keys);
        codekem_recipient_free(recipient);
        codekem_keys_free(keys);
    }
}

typedef struct {
    const codekem_scheme *s;
    codekem_public_key *public_key;
    codekem_secret_key *secret_key;
    codekem_keys *keys;
    pthread_barrier_t start;
} handles;

static void *use_handles(void *argument) {
    handles *h = argument;
    size_t ct_len = h->s->ciphertext_len;
    uint8_t *ct = buffer(ct_len), sent[SS], received[SS];
    /* The threads race for the first use, which fills the keys' caches. */
    pthread_barrier_wait(&h->start);
    for (int i = 0; i < 10; i++) {
        OK(codekem_public_key_encapsulate(h->public_key, ct, ct_len, sent, SS));
        OK(codekem_secret_key_decapsulate(h->secret_key, received, SS, ct, ct_len));
        CHECK(memcmp(sent, received, SS) == 0);
        seal_and_open(codekem_keys_recipient(h->keys), h->keys);
    }
    /* Another thread's failure is not this one's. */
    CHECK(*codekem_last_error() == 0);
    free(ct);
    return NULL;
}

void shared_handles(void) {
    enum { THREADS = 4 };
    CHECK(codekem_scheme_named("none") == NULL);
    for (int family = 0; family < FAMILIES; family++) {
        exchange e = exchange_new(SMALL[family]);
        handles h = {.s = e.s, .keys = keys_new(e.s)};
        OK(codekem_public_key_new(&h.public_key, e.s, e.pk, e.pk_len));
        OK(codekem_secret_key_new(&h.secret_key, e.s, e.sk, e.sk_len));
        memset(e.sk, 0, e.sk_len);
        exchange_free(&e);

        pthread_t threads[THREADS];
        CHECK(!pthread_barrier_init(&h.start, NULL, THREADS));
        for (int i = 0; i < THREADS; i++) {
            threads[i] = start_small_thread(use_handles, &h);
        }
        for (int i = 0; i < THREADS; i++) {
            CHECK(!pthread_join(threads[i], NULL));
        }
        CHECK(!pthread_barrier_destroy(&h.start));
        codekem_public_key_free(h.public_key);
        codekem_secret_key_free(h.secret_key);
        codekem_keys_free(h.keys);
    }
}
