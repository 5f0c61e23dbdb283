/* A batch gives what single calls give, and refuses what they refuse. */
#include "tests.h"

/* Prepared keys, and the buffers of a batch. Each is misaligned, and followed by a FILLER. */
typedef struct {
    codekem_public_key *pk;
    codekem_secret_key *sk;
    size_t count, ct_len, cts_len, secrets_len, statuses_len;
    uint8_t *cts, *sent, *received, *statuses;
} batch;

static batch batch_new(const exchange *e, size_t count) {
    batch b = {.count = count, .ct_len = e->ct_len};
    OK(codekem_public_key_new(&b.pk, e->s, e->pk, e->pk_len));
    OK(codekem_secret_key_new(&b.sk, e->s, e->sk, e->sk_len));
    b.cts = buffer((b.cts_len = count * e->ct_len) + 2) + 1;
    b.sent = buffer((b.secrets_len = count * SS) + 2) + 1;
    b.received = buffer(b.secrets_len + 2) + 1;
    b.statuses = buffer((b.statuses_len = count * sizeof(codekem_status)) + 2) + 1;
    return b;
}

static void batch_free(batch *b) {
    CHECK(b->cts[b->cts_len] == FILLER && b->statuses[b->statuses_len] == FILLER);
    CHECK(b->sent[b->secrets_len] == FILLER && b->received[b->secrets_len] == FILLER);
    codekem_public_key_free(b->pk);
    codekem_secret_key_free(b->sk);
    free(b->cts - 1);
    free(b->sent - 1);
    free(b->received - 1);
    free(b->statuses - 1);
}

static codekem_status encapsulate(batch b) {
    return codekem_public_key_encapsulate_batch(b.pk, b.count, b.cts, b.cts_len, b.sent,
                                                b.secrets_len);
}

static codekem_status decapsulate(batch b) {
    return codekem_secret_key_decapsulate_batch(b.sk, b.count, (void *)b.statuses, b.received,
                                                b.secrets_len, b.cts, b.cts_len);
}

/* Decapsulates in both ways, and counts the ciphertexts that are refused. */
static size_t compare_with_single_calls(batch b) {
    size_t refused = 0;
    codekem_status whole = decapsulate(b);
    for (size_t i = 0; i < b.count; i++) {
        uint8_t ss[SS];
        codekem_status status =
            codekem_secret_key_decapsulate(b.sk, ss, SS, b.cts + i * b.ct_len, b.ct_len);
        CHECK(!memcmp(b.statuses + i * sizeof status, &status, sizeof status));
        CHECK(!memcmp(b.received + i * SS, ss, SS));
        refused += status != CODEKEM_OK;
    }
    CHECK(whole == (refused ? CODEKEM_ERROR_MALFORMED : CODEKEM_OK));
    return refused;
}

static void check_batch(const exchange *e, size_t count) {
    batch b = batch_new(e, count);
    OK(encapsulate(b));
    CHECK(compare_with_single_calls(b) == 0 && !memcmp(b.sent, b.received, b.secrets_len));
    for (size_t i = 1; i < count; i++) {
        CHECK(!holds(b.sent, i * SS, b.sent + i * SS));
    }

    /* Some get their last bit set, which in one scheme is padding. Others get a bit flipped. */
    size_t with_last_bit = 0;
    for (size_t i = 0; i < count; i++) {
        with_last_bit += i % 16 == 0;
        b.cts[(i + 1) * b.ct_len - 1] |= i % 16 == 0 ? 0x80 : 0;
        b.cts[i * b.ct_len] ^= i % 16 == 1;
    }
    int is_padding = !strcmp(e->s->name, "mceliece6960119f");
    CHECK(compare_with_single_calls(b) == (is_padding ? with_last_bit : 0));
    for (size_t i = 0; i < count; i++) {
        CHECK(i % 16 == 0 || !memcmp(b.sent + i * SS, b.received + i * SS, SS) == (i % 16 != 1));
    }
    batch_free(&b);
}

void batches(void) {
    /* The counts lie on both sides of where batches begin, and leave remainders. */
    const struct {
        const char *name;
        size_t counts[4];
    } cases[] = {
        {"hqc-1", {1, 23, 27, 257}},
        {"hqc-5", {27}},
        {"bike-1", {1, 5}},
        {"mceliece348864f", {1, 63, 257, 400}},
        {"mceliece6960119f", {1, 130, 275}},
        {"mceliece8192128pcf", {130}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        exchange e = exchange_new(cases[i].name);
        for (size_t j = 0; j < 4 && cases[i].counts[j] > 0; j++) {
            check_batch(&e, cases[i].counts[j]);
        }
        exchange_free(&e);
    }
}

/* Makes a call with one thing changed. Its `secrets` must then all be `left`, and nothing else may
 * have been written. */
#define REFUSES(call, secrets, change, status, cause, left)                                        \
    do {                                                                                           \
        batch c = b;                                                                               \
        change;                                                                                    \
        CHECK(call(c) == status && strstr(codekem_last_error(), cause));                           \
        CHECK(all_are(b.secrets, b.secrets_len, left));                                            \
        CHECK(all_are(b.cts, b.cts_len, FILLER) && all_are(b.statuses, b.statuses_len, FILLER));   \
        memset(b.secrets, FILLER, b.secrets_len);                                                  \
    } while (0)

#define BOTH_REFUSE(change, status, cause, left)                                                   \
    REFUSES(encapsulate, sent, change, CODEKEM_ERROR_##status, cause, left);                       \
    REFUSES(decapsulate, received, change, CODEKEM_ERROR_##status, cause, left)

void bad_batch_arguments(void) {
    exchange e = exchange_new("mceliece348864f");
    batch b = batch_new(&e, 3);
    BOTH_REFUSE((c.pk = NULL, c.sk = NULL), NULL, "key", 0);
    BOTH_REFUSE(c.cts = NULL, NULL, "ciphertexts", 0);
    BOTH_REFUSE(c.cts_len--, LENGTH, "ciphertexts should have 288 bytes, but has 287", 0);
    BOTH_REFUSE(c.cts_len += c.ct_len, LENGTH, "ciphertexts", 0);
    BOTH_REFUSE(c.cts_len = SIZE_MAX, LENGTH, "ciphertexts", 0);
    BOTH_REFUSE(c.sent = c.received = NULL, NULL, "secrets", FILLER);
    BOTH_REFUSE(c.secrets_len++, LENGTH, "secrets", FILLER);
    BOTH_REFUSE(c.count--, LENGTH, "secrets", FILLER);
    /* With this count, both products would wrap around to the lengths that are given. */
    BOTH_REFUSE(c.count += SIZE_MAX / SS + 1, LENGTH, "a batch cannot have", FILLER);
    REFUSES(decapsulate, received, c.statuses = NULL, CODEKEM_ERROR_NULL, "statuses", 0);
    const codekem_status overlap = CODEKEM_ERROR_OVERLAP;
    REFUSES(encapsulate, sent, c.cts = c.sent + c.secrets_len - 1, overlap, "ciphertexts", 0);
    REFUSES(decapsulate, received, c.statuses = c.received + 9, overlap, "statuses", 0);

    /* An empty batch needs no buffers. */
    batch empty = {.pk = b.pk, .sk = b.sk};
    OK(encapsulate(empty));
    OK(decapsulate(empty));

    /* Both outputs may lie over the input. */
    batch in_place = b;
    in_place.received = b.cts + b.ct_len;
    in_place.statuses = b.cts;
    OK(encapsulate(b));
    OK(decapsulate(in_place));
    CHECK(!memcmp(in_place.received, b.sent, b.secrets_len) && all_are(b.cts, b.statuses_len, 0));
    batch_free(&b);
    exchange_free(&e);
}
