/* Each failure has its status, names its cause, and writes only what the header says. */
#include "tests.h"

#define GIVES(call, status, cause) CHECK((call) == status && strstr(codekem_last_error(), cause))
#define FAILS(call, status, cause) GIVES(call, CODEKEM_ERROR_##status, cause)

/* The same, for a call that was to set `handle`. */
#define MAKES_NONE(handle, call, status, cause)                                                    \
    (handle = (void *)&handle, GIVES(call, CODEKEM_ERROR_##status, cause), CHECK(handle == NULL))

/* The ways to get a buffer wrong. */
enum { MISSING, SHORTER, LONGER, EMPTY, NEGATIVE, FAULTS };

/* A call's buffers, one of which is wrong. Unless a buffer is an input, it starts as FILLER. */
typedef struct {
    uint8_t *own[3], *at[3];
    size_t right[3], len[3];
} buffers;

#define B(i) b.at[i], b.len[i]

enum {
    KEYPAIR,
    FROM_SEED,
    ENCAPSULATE,
    ENCAPSULATE_WITH,
    DECAPSULATE,
    KEPT_ENCAPSULATE,
    KEPT_DECAPSULATE,
    IDENTITY,
    IDENTITY_FROM_SEED,
    CALLS
};

static int from_c(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    while (len > 0) {
        out[--len] = (uint8_t)rand();
    }
    return 0;
}

static void break_one(const exchange *e, const codekem_public_key *pk, const codekem_secret_key *sk,
                      int call, int wrong, int fault) {
    const codekem_scheme *s = e->s;
    /* The first buffer is the secret output. */
    const struct {
        size_t len[3];
        const uint8_t *input[3];
    } shapes[CALLS] = {
        [KEYPAIR] = {{e->sk_len, e->pk_len}, {NULL}},
        [FROM_SEED] = {{e->sk_len, e->pk_len, s->seed_len}, {NULL}},
        [ENCAPSULATE] = {{SS, e->ct_len, e->pk_len}, {NULL, NULL, e->pk}},
        [ENCAPSULATE_WITH] = {{SS, e->ct_len, e->pk_len}, {NULL, NULL, e->pk}},
        [DECAPSULATE] = {{SS, e->ct_len, e->sk_len}, {NULL, e->ct, e->sk}},
        [KEPT_ENCAPSULATE] = {{SS, e->ct_len}, {NULL}},
        [KEPT_DECAPSULATE] = {{SS, e->ct_len}, {NULL, e->ct}},
        [IDENTITY] = {{s->identity_len}, {NULL}},
        [IDENTITY_FROM_SEED] = {{s->identity_len, 32}, {NULL}},
    };
    if (shapes[call].len[wrong] == 0) {
        return;
    }
    buffers b;
    for (int i = 0; i < 3; i++) {
        b.right[i] = b.len[i] = shapes[call].len[i];
        b.own[i] = b.at[i] = buffer(b.len[i] + 1);
        if (shapes[call].input[i] != NULL) {
            memcpy(b.at[i], shapes[call].input[i], b.len[i]);
        }
    }
    const size_t len = b.len[wrong], lens[FAULTS] = {len, len - 1, len + 1, 0, SIZE_MAX};
    b.len[wrong] = lens[fault];
    b.at[wrong] = fault == MISSING ? NULL : b.at[wrong];

    codekem_status status =
        call == KEYPAIR            ? codekem_keypair(s, B(1), B(0))
        : call == FROM_SEED        ? codekem_keypair_from_seed(s, B(1), B(0), B(2))
        : call == ENCAPSULATE      ? codekem_encapsulate(s, B(1), B(0), B(2))
        : call == ENCAPSULATE_WITH ? codekem_encapsulate_with(s, B(1), B(0), B(2), from_c, NULL)
        : call == DECAPSULATE      ? codekem_decapsulate(s, B(0), B(1), B(2))
        : call == KEPT_ENCAPSULATE ? codekem_public_key_encapsulate(pk, B(1), B(0))
        : call == KEPT_DECAPSULATE ? codekem_secret_key_decapsulate(sk, B(0), B(1))
        : call == IDENTITY         ? codekem_identity_generate(s, B(0))
                                   : codekem_identity_from_seed(s, B(0), B(1));
    CHECK(status == (fault == MISSING ? CODEKEM_ERROR_NULL : CODEKEM_ERROR_LENGTH));
    for (int i = 0; i < 3; i++) {
        uint8_t expected = i == 0 && wrong != 0 ? 0 : FILLER;
        CHECK(shapes[call].input[i] != NULL || all_are(b.own[i], b.right[i], expected));
        CHECK(b.own[i][b.right[i]] == FILLER);
        free(b.own[i]);
    }
}

static int failing(void *unused, uint8_t *out, size_t len) {
    return from_c(unused, out, len) - 1;
}

void bad_kem_arguments(void) {
    for (int family = 0; family < FAMILIES; family++) {
        exchange e = exchange_new(SMALL[family]);
        codekem_public_key *pk;
        codekem_secret_key *sk;
        MAKES_NONE(pk, codekem_public_key_new(&pk, e.s, NULL, e.pk_len), NULL, "public key");
        MAKES_NONE(sk, codekem_secret_key_new(&sk, e.s, NULL, e.sk_len), NULL, "secret key");
        MAKES_NONE(pk, codekem_public_key_new(&pk, e.s, e.pk, 12), LENGTH, "but has 12");
        MAKES_NONE(sk, codekem_secret_key_new(&sk, e.s, e.sk, 13), LENGTH, "but has 13");
        MAKES_NONE(pk, codekem_public_key_new(&pk, NULL, e.pk, e.pk_len), SCHEME, "null");
        MAKES_NONE(sk, codekem_secret_key_new(&sk, NULL, e.sk, e.sk_len), SCHEME, "null");
        FAILS(codekem_public_key_new(NULL, e.s, e.pk, e.pk_len), NULL, "handle");
        FAILS(codekem_secret_key_new(NULL, e.s, e.sk, e.sk_len), NULL, "handle");
        FAILS(codekem_public_key_encapsulate(NULL, e.ct, e.ct_len, e.ss, SS), NULL, "public key");
        FAILS(codekem_secret_key_decapsulate(NULL, e.ss, SS, e.ct, e.ct_len), NULL, "secret key");

        const codekem_scheme copy = *e.s;
        FAILS(codekem_keypair(&copy, e.pk, e.pk_len, e.sk, e.sk_len), SCHEME, "table");
        FAILS(codekem_encapsulate(NULL, e.ct, e.ct_len, e.ss, SS, e.pk, e.pk_len), SCHEME, "null");
        FAILS(codekem_decapsulate(NULL, e.ss, SS, e.ct, e.ct_len, e.sk, e.sk_len), SCHEME, "null");
        FAILS(codekem_identity_generate(NULL, e.ss, SS), SCHEME, "null");
        FAILS(codekem_encapsulate_with(e.s, e.ct, e.ct_len, e.ss, SS, e.pk, e.pk_len, NULL, NULL),
              NULL, "randomness");
        memset(e.ss, FILLER, SS);
        FAILS(
            codekem_encapsulate_with(e.s, e.ct, e.ct_len, e.ss, SS, e.pk, e.pk_len, failing, NULL),
            RANDOMNESS, "randomness");
        CHECK(all_are(e.ss, SS, 0));

        OK(codekem_public_key_new(&pk, e.s, e.pk, e.pk_len));
        OK(codekem_secret_key_new(&sk, e.s, e.sk, e.sk_len));
        for (int i = 0; i < CALLS * 3 * FAULTS; i++) {
            break_one(&e, pk, sk, i / (3 * FAULTS), i / FAULTS % 3, i % FAULTS);
        }
        codekem_public_key_free(pk);
        codekem_secret_key_free(sk);
        exchange_free(&e);
    }
    codekem_public_key_free(NULL);
    codekem_secret_key_free(NULL);
}

/* The same, for a call that was to write `out` and `len`. */
#define WRITES_NONE(call, status, cause)                                                           \
    (len = 1, GIVES(call, CODEKEM_ERROR_##status, cause),                                          \
     CHECK(len == 0 && all_are(out, ROOM, FILLER)))

void bad_sealing_arguments(void) {
    enum { ROOM = 8192 };
    const codekem_scheme *s = codekem_scheme_named("hqc-1");
    codekem_keys *keys = keys_new(s), *other = keys_new(s), *none;
    codekem_keys *bike = keys_new(codekem_scheme_named("bike-1"));
    const codekem_recipient *to = codekem_keys_recipient(keys);
    const uint8_t *text = (const uint8_t *)"hello", *published = codekem_recipient_bytes(to);
    uint8_t *sealed = buffer(ROOM), *out = buffer(ROOM);
    size_t n, len;
    OK(codekem_seal(to, sealed, ROOM, &n, text, 5, text, 2));

    WRITES_NONE(codekem_seal(NULL, out, ROOM, &len, text, 5, text, 2), NULL, "recipient");
    WRITES_NONE(codekem_seal(to, NULL, ROOM, &len, text, 5, text, 2), NULL, "buffer");
    WRITES_NONE(codekem_seal(to, out, ROOM, &len, NULL, 5, text, 2), NULL, "the message");
    WRITES_NONE(codekem_seal(to, out, ROOM, &len, text, 5, NULL, 2), NULL, "context");
    WRITES_NONE(codekem_seal(to, out, n - 1, &len, text, 5, text, 2), LENGTH, "buffer");
    WRITES_NONE(codekem_seal(to, out, ROOM, &len, text, SIZE_MAX, text, 2), LENGTH, "buffer");
    WRITES_NONE(codekem_seal(to, out, ROOM, &len, text, 5, text, SIZE_MAX), LENGTH, "context");
    FAILS(codekem_seal(to, out, ROOM, NULL, text, 5, text, 2), NULL, "length");

    WRITES_NONE(codekem_open(NULL, out, ROOM, &len, sealed, n, text, 2), NULL, "keys");
    WRITES_NONE(codekem_open(keys, NULL, ROOM, &len, sealed, n, text, 2), NULL, "buffer");
    WRITES_NONE(codekem_open(keys, out, ROOM, &len, NULL, n, text, 2), NULL, "sealed message");
    WRITES_NONE(codekem_open(keys, out, ROOM, &len, sealed, n, NULL, 2), NULL, "context");
    WRITES_NONE(codekem_open(keys, out, 4, &len, sealed, n, text, 2), LENGTH, "5 bytes, but has 4");
    WRITES_NONE(codekem_open(keys, out, ROOM, &len, sealed, 99, text, 2), MALFORMED, "cut short");
    WRITES_NONE(codekem_open(keys, out, ROOM, &len, sealed, n, text, 1), UNOPENABLE, "context");
    WRITES_NONE(codekem_open(other, out, ROOM, &len, sealed, n, text, 2), UNOPENABLE, "key");
    WRITES_NONE(codekem_open(bike, out, ROOM, &len, sealed, n, text, 2), WRONG_SCHEME, "bike-1");
    FAILS(codekem_open(keys, out, ROOM, NULL, sealed, n, text, 2), NULL, "length");
    sealed[n - 1] ^= 1;
    WRITES_NONE(codekem_open(keys, out, ROOM, &len, sealed, n, text, 2), UNOPENABLE, "damaged");

    codekem_recipient *nobody;
    MAKES_NONE(none, codekem_keys_new(&none, NULL, 44), NULL, "identity");
    MAKES_NONE(none, codekem_keys_new(&none, published, 44), MALFORMED, "it is a recipient");
    MAKES_NONE(nobody, codekem_recipient_new(&nobody, NULL, 44), NULL, "recipient");
    MAKES_NONE(nobody, codekem_recipient_new(&nobody, published, 44), LENGTH, "but has 44");
    FAILS(codekem_keys_new(NULL, text, 5), NULL, "handle");
    FAILS(codekem_recipient_new(NULL, published, s->recipient_len), NULL, "handle");
    CHECK(!codekem_keys_recipient(NULL) && !codekem_recipient_scheme(NULL));
    CHECK(!codekem_recipient_bytes(NULL));
    codekem_keys_free(NULL);
    codekem_recipient_free(NULL);

    codekem_keys_free(keys);
    codekem_keys_free(other);
    codekem_keys_free(bike);
    free(sealed);
    free(out);
}

void bad_contents(void) {
    const struct {
        const char *header, *cause;
        codekem_status status;
    } identities[] = {
        {"I\2\11hqc-1/5.1", "version 2", CODEKEM_ERROR_VERSION},
        {"I\1\11hqc-1/6.0", "revision 6.0", CODEKEM_ERROR_REVISION},
        {"I\1\11hqc-7/5.1", "hqc-7", CODEKEM_ERROR_SCHEME},
    };
    for (int i = 0; i < 3; i++) {
        uint8_t identity[44] = {0};
        codekem_keys *keys;
        memcpy(identity, identities[i].header, 12);
        CHECK(codekem_keys_new(&keys, identity, 44) == identities[i].status);
        CHECK(strstr(codekem_last_error(), identities[i].cause) != NULL);
    }

    exchange e = exchange_new("hqc-1");
    FAILS(codekem_decapsulate(e.s, e.ss, SS, e.ct, e.ct_len, e.ct, 2321), REVISION, "older");
    e.pk[e.pk_len - 1] |= 0x80;
    FAILS(codekem_encapsulate(e.s, e.ct, e.ct_len, e.ss, SS, e.pk, e.pk_len), MALFORMED, "padding");
    memset(e.pk, 0, e.pk_len);
    FAILS(codekem_encapsulate(e.s, e.ct, e.ct_len, e.ss, SS, e.pk, e.pk_len), MALFORMED, "zeros");
    exchange_free(&e);

    e = exchange_new("bike-1");
    e.sk[0] ^= 1;
    FAILS(codekem_decapsulate(e.s, e.ss, SS, e.ct, e.ct_len, e.sk, e.sk_len), MALFORMED, "weight");
    exchange_free(&e);

    e = exchange_new("mceliece6960119f");
    e.ct[e.ct_len - 1] |= 0x80;
    FAILS(codekem_decapsulate(e.s, e.ss, SS, e.ct, e.ct_len, e.sk, e.sk_len), MALFORMED, "padding");
    CHECK(all_are(e.ss, SS, 0));
    exchange_free(&e);
}

/* The library asserts that a handle is aligned, which lets a test cause a real panic. */
void panic_guard(void) {
    exchange e = exchange_new("hqc-1");
    const codekem_secret_key *stray = (const codekem_secret_key *)(e.sk + 1);
    fprintf(stderr, "A panic's message should follow.\n");
    FAILS(codekem_secret_key_decapsulate(stray, e.ss, SS, e.ct, e.ct_len), INTERNAL,
          "not a handle");
    CHECK(all_are(e.ss, SS, 0));
    OK(codekem_decapsulate(e.s, e.ss, SS, e.ct, e.ct_len, e.sk, e.sk_len));
    exchange_free(&e);
}
