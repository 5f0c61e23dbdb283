/* Where buffers may lie, and what calls leave on the stack. */
#include "tests.h"

static void align_kem(const char *name) {
    exchange e = exchange_new(name);
    uint8_t *pk = buffer(e.pk_len + 64), *sk = buffer(e.sk_len + 64), *ct = buffer(e.ct_len + 64);
    uint8_t seed[128] = {0}, sent[SS + 64], received[SS + 64];
    OK(codekem_keypair_from_seed(e.s, e.pk, e.pk_len, e.sk, e.sk_len, seed, e.s->seed_len));
    for (size_t at = 0; at < 64; at++) {
        OK(codekem_keypair_from_seed(e.s, pk + at, e.pk_len, sk + at, e.sk_len, seed + at,
                                     e.s->seed_len));
        CHECK(!memcmp(pk + at, e.pk, e.pk_len) && !memcmp(sk + at, e.sk, e.sk_len));
        OK(codekem_encapsulate(e.s, ct + at, e.ct_len, sent + at, SS, pk + at, e.pk_len));
        OK(codekem_decapsulate(e.s, received + at, SS, ct + at, e.ct_len, sk + at, e.sk_len));
        CHECK(memcmp(sent + at, received + at, SS) == 0);

        codekem_secret_key *key;
        OK(codekem_secret_key_new(&key, e.s, sk + at, e.sk_len));
        OK(codekem_secret_key_decapsulate(key, received, SS, ct + at, e.ct_len));
        CHECK(memcmp(sent + at, received, SS) == 0);
        codekem_secret_key_free(key);
    }
    CHECK(pk[e.pk_len + 63] == FILLER && sk[e.sk_len + 63] == FILLER);
    CHECK(ct[e.ct_len + 63] == FILLER);
    free(pk);
    free(sk);
    free(ct);
    exchange_free(&e);
}

/* Seals and opens within one buffer, from every offset to another. */
static void align_sealing(const char *name) {
    enum { LEN = 300, ROOM = 8192 };
    codekem_keys *keys = keys_new(codekem_scheme_named(name));
    uint8_t *bytes = buffer(ROOM + 64), message[LEN];
    for (size_t at = 0, len; at < 64; at++) {
        for (size_t i = 0; i < LEN; i++) {
            bytes[at + i] = message[i] = (uint8_t)(at + 7 * i);
        }
        uint8_t *plain = bytes + at, *sealed = bytes + 5 * at % 64;
        OK(codekem_seal(codekem_keys_recipient(keys), sealed, ROOM, &len, plain, LEN, plain, 9));
        OK(codekem_open(keys, plain, ROOM, &len, sealed, len, message, 9));
        CHECK(len == LEN && memcmp(plain, message, LEN) == 0);
    }
    codekem_keys_free(keys);
    free(bytes);
}

void alignment(void) {
    for (int family = 0; family < FAMILIES; family++) {
        align_kem(SMALL[family]);
        align_sealing(SMALL[family]);
    }
}

void overlap(void) {
    for (int family = 0; family < FAMILIES; family++) {
        exchange e = exchange_new(SMALL[family]);
        uint8_t *all = buffer(e.pk_len + e.sk_len + e.ct_len), *ss = all + e.ct_len, sent[SS];
        size_t seed_len = e.s->seed_len;

        /* Outputs over their inputs, and right next to each other. */
        OK(codekem_keypair_from_seed(e.s, e.pk, e.pk_len, e.sk, e.sk_len, all, seed_len));
        OK(codekem_keypair_from_seed(e.s, all, e.pk_len, all + e.pk_len, e.sk_len, all, seed_len));
        CHECK(!memcmp(all, e.pk, e.pk_len) && !memcmp(all + e.pk_len, e.sk, e.sk_len));
        OK(codekem_encapsulate(e.s, all, e.ct_len, ss, SS, all, e.pk_len));
        memcpy(sent, ss, SS);
        OK(codekem_decapsulate(e.s, all + 1, SS, all, e.ct_len, e.sk, e.sk_len));
        CHECK(memcmp(all + 1, sent, SS) == 0);

        /* Outputs that share one byte, at either end. */
        const codekem_status refused = CODEKEM_ERROR_OVERLAP;
        CHECK(codekem_keypair(e.s, all, e.pk_len, all + e.pk_len - 1, e.sk_len) == refused);
        CHECK(codekem_keypair(e.s, all + e.sk_len - 1, e.pk_len, all, e.sk_len) == refused);
        CHECK(codekem_encapsulate(e.s, all, e.ct_len, ss - 1, SS, e.pk, e.pk_len) == refused);
        CHECK(codekem_encapsulate(e.s, all + SS - 1, e.ct_len, all, SS, e.pk, e.pk_len) == refused);
        free(all);
        exchange_free(&e);
    }
}

/* None of this is on the stack that is searched. */
static struct {
    exchange e;
    codekem_public_key *public_key;
    codekem_secret_key *secret_key;
    codekem_keys *keys;
    uint8_t identity[64], x_wing[X_WING_SECRETS][32], sealed[8192];
    uint8_t cts[1 << 17], secrets[MAX_BATCH * SS];
    codekem_status statuses[MAX_BATCH];
    size_t sealed_len, len;
    int step;
    /* The step's secret, of at least 32 bytes. */
    const uint8_t *secret;
} state;

enum { PLANTED, STEPS = 18 };

static void take_step(void) {
    exchange *e = &state.e;
    size_t identity_len = e->s->identity_len;
    /* A batch's last operation is done with the others in even steps, and alone in odd ones. */
    size_t count = batch_count(e->s) - (state.step % 2 == 0);
    const uint8_t *seed = state.identity + identity_len - 32;
    /* Every family's secret key ends in a seed or a rejection secret. */
    const uint8_t *key = e->sk + e->sk_len - 32;
    state.secret = e->ss;
    switch (state.step) {
    case 1:
        OK(codekem_keypair(e->s, e->pk, e->pk_len, e->sk, e->sk_len));
        state.secret = key;
        break;
    case 2:
        OK(codekem_secret_key_new(&state.secret_key, e->s, e->sk, e->sk_len));
        OK(codekem_public_key_new(&state.public_key, e->s, e->pk, e->pk_len));
        state.secret = key;
        break;
    case 3:
        OK(codekem_encapsulate(e->s, e->ct, e->ct_len, e->ss, SS, e->pk, e->pk_len));
        break;
    case 4:
        OK(codekem_decapsulate(e->s, e->ss, SS, e->ct, e->ct_len, e->sk, e->sk_len));
        break;
    case 5:
        OK(codekem_public_key_encapsulate(state.public_key, e->ct, e->ct_len, e->ss, SS));
        break;
    case 6:
        OK(codekem_secret_key_decapsulate(state.secret_key, e->ss, SS, e->ct, e->ct_len));
        break;
    case 7:
        OK(codekem_identity_generate(e->s, state.identity, identity_len));
        state.secret = seed;
        break;
    case 8:
        OK(codekem_identity_from_seed(e->s, state.identity, identity_len, e->ss, 32));
        break;
    case 9:
        OK(codekem_keys_new(&state.keys, state.identity, identity_len));
        break;
    case 10:
        OK(codekem_seal(codekem_keys_recipient(state.keys), state.sealed, sizeof state.sealed,
                        &state.sealed_len, e->ss, SS, NULL, 0));
        break;
    case 11:
        OK(codekem_open(state.keys, e->ss, SS, &state.len, state.sealed, state.sealed_len, NULL,
                        0));
        break;
    case 12:
        codekem_keys_free(state.keys);
        break;
    case 13:
        OK(codekem_keys_new(&state.keys, state.identity, identity_len));
        break;
    case 14:
    case 15:
        OK(codekem_public_key_encapsulate_batch(state.public_key, count, state.cts,
                                                count * e->ct_len, state.secrets, count * SS));
        state.secret = state.secrets + (count - 1) * SS;
        break;
    case 16:
    case 17:
        OK(codekem_secret_key_decapsulate_batch(state.secret_key, count, state.statuses,
                                                state.secrets, count * SS, state.cts,
                                                count * e->ct_len));
        state.secret = state.secrets + (count - 1) * SS;
        break;
    }
}

static void *on_searched_stack(void *unused) {
    /* The thread's end overwrites only what is above the step's frames. */
    volatile uint8_t gap[8192];
    void (*volatile step)(void) = take_step;
    step();
    for (int i = 0; i < 32; i++) {
        gap[i] = state.step == PLANTED ? state.secret[i] : 0;
    }
    (void)gap[0];
    return unused;
}

static int is_on_stack(const uint8_t *stack, const uint8_t *secret) {
    return holds(stack, 2 * STACK_LEN, secret) || holds(stack, 2 * STACK_LEN, secret + 16);
}

void stack_is_wiped(void) {
    void *stack;
    CHECK(!posix_memalign(&stack, 1 << 16, 2 * STACK_LEN));
    for (int family = 0; family < FAMILIES; family++) {
        state.e = exchange_new(SMALL[family]);
        for (state.step = 0; state.step < STEPS; state.step++) {
            pthread_t thread;
            pthread_attr_t ours;
            x_wing_secrets(state.x_wing, state.identity, state.e.s->identity_len);
            memset(stack, 0, 2 * STACK_LEN);
            CHECK(!pthread_attr_init(&ours) && !pthread_attr_setstack(&ours, stack, 2 * STACK_LEN));
            CHECK(!pthread_create(&thread, &ours, on_searched_stack, NULL));
            CHECK(!pthread_join(thread, NULL) && !pthread_attr_destroy(&ours));

            int found = is_on_stack(stack, state.secret);
            for (int i = 0; i < X_WING_SECRETS; i++) {
                found |= is_on_stack(stack, state.x_wing[i]);
            }
            if (found != (state.step == PLANTED)) {
                fprintf(stderr, "%s, step %d\n", SMALL[family], state.step);
            }
            CHECK(found == (state.step == PLANTED));
        }
        codekem_public_key_free(state.public_key);
        codekem_secret_key_free(state.secret_key);
        codekem_keys_free(state.keys);
        exchange_free(&state.e);
    }
    free(stack);
}
