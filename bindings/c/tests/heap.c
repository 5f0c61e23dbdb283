/* What the library does with the heap. The program's allocator is replaced by one that watches
 * glibc's, and can fail. */
#include "tests.h"
#include <errno.h>
#include <malloc.h>

void *__libc_malloc(size_t len);
void *__libc_calloc(size_t count, size_t len);
void *__libc_realloc(void *block, size_t len);
void *__libc_memalign(size_t alignment, size_t len);
void __libc_free(void *block);

enum { NEVER = -1 };

/* Only one thread runs while this is on. */
static volatile struct {
    int on, requests, live, failing;
    /* If set, `found` counts the blocks that are freed with these bytes in them. */
    const uint8_t *sought;
    int found;
} heap;

static void watch(int failing, const uint8_t *sought) {
    heap.requests = heap.live = heap.found = 0;
    heap.failing = failing;
    heap.sought = sought;
    heap.on = 1;
}

static int grant(int new_blocks) {
    if (!heap.on) {
        return 1;
    }
    if (heap.requests++ == heap.failing) {
        return 0;
    }
    heap.live += new_blocks;
    return 1;
}

void *malloc(size_t len) { return grant(1) ? __libc_malloc(len) : NULL; }

void *calloc(size_t count, size_t len) { return grant(1) ? __libc_calloc(count, len) : NULL; }

void *realloc(void *block, size_t len) { return grant(!block) ? __libc_realloc(block, len) : NULL; }

int posix_memalign(void **block, size_t alignment, size_t len) {
    return grant(1) && (*block = __libc_memalign(alignment, len)) != NULL ? 0 : ENOMEM;
}

void free(void *block) {
    if (heap.on && block != NULL) {
        heap.live--;
        heap.found += heap.sought != NULL && holds(block, malloc_usable_size(block), heap.sought);
    }
    __libc_free(block);
}

void table_needs_no_heap(void) {
    watch(NEVER, NULL);
    CHECK(codekem_scheme_at(0) != NULL && codekem_scheme_named("bike-1") != NULL);
    CHECK(codekem_scheme_named("hqc-2") == NULL && codekem_scheme_named("\xff") == NULL);
    CHECK(*codekem_backend() && *codekem_version() && *codekem_last_error());
    CHECK(*codekem_status_text(CODEKEM_ERROR_MEMORY));
    heap.on = 0;
    CHECK(heap.requests == 0);
}

enum {
    KEYPAIR,
    FROM_SEED,
    ENCAPSULATE,
    ENCAPSULATE_WITH,
    PUBLIC_KEY_NEW,
    KEPT_ENCAPSULATE,
    SECRET_KEY_NEW,
    ENCAPSULATE_BATCH,
    DECAPSULATE_BATCH,
    KEYS_NEW,
    RECIPIENT_NEW,
    SEAL,
    OPEN,
    /* It allocates for some schemes. */
    DECAPSULATE,
    /* These never do. */
    KEPT_DECAPSULATE,
    IDENTITY,
    IDENTITY_FROM_SEED,
    CALLS
};

enum { ROOM = 1 << 19 };

/* Every call's inputs. The handles are as yet unused, so they have filled no cache. */
typedef struct {
    exchange e;
    codekem_public_key *public_key;
    codekem_secret_key *secret_key;
    codekem_keys *keys;
    codekem_recipient *recipient;
    uint8_t seed[128], identity[64], message[SS], *sealed, *batch;
    size_t sealed_len;
    /* The outputs, of ROOM bytes each. */
    uint8_t *out, *secret;
} fixture;

static int from_c(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    while (len > 0) {
        out[--len] = (uint8_t)rand();
    }
    return 0;
}

static fixture fixture_new(const char *name) {
    fixture f = {.e = exchange_new(name), .sealed = buffer(ROOM)};
    const codekem_scheme *s = f.e.s;
    f.out = buffer(ROOM);
    f.secret = buffer(ROOM);
    f.batch = buffer(batch_count(s) * f.e.ct_len);
    for (size_t i = 0; i < batch_count(s); i++) {
        memcpy(f.batch + i * f.e.ct_len, f.e.ct, f.e.ct_len);
    }
    from_c(NULL, f.seed, sizeof f.seed);
    from_c(NULL, f.message, SS);
    OK(codekem_public_key_new(&f.public_key, s, f.e.pk, f.e.pk_len));
    OK(codekem_secret_key_new(&f.secret_key, s, f.e.sk, f.e.sk_len));
    OK(codekem_identity_generate(s, f.identity, s->identity_len));
    OK(codekem_keys_new(&f.keys, f.identity, s->identity_len));
    const codekem_recipient *own = codekem_keys_recipient(f.keys);
    OK(codekem_recipient_new(&f.recipient, codekem_recipient_bytes(own), s->recipient_len));
    OK(codekem_seal(own, f.sealed, ROOM, &f.sealed_len, f.message, SS, NULL, 0));
    return f;
}

static void fixture_free(fixture *f) {
    codekem_public_key_free(f->public_key);
    codekem_secret_key_free(f->secret_key);
    codekem_keys_free(f->keys);
    codekem_recipient_free(f->recipient);
    exchange_free(&f->e);
    free(f->sealed);
    free(f->batch);
    free(f->out);
    free(f->secret);
}

/* Makes a handle, which must be NULL after a failure, and frees it. */
#define NEW_AND_FREE(kind, ...)                                                                    \
    do {                                                                                           \
        codekem_##kind *made = (void *)f;                                                          \
        status = codekem_##kind##_new(&made, __VA_ARGS__);                                         \
        CHECK((made == NULL) == (status != CODEKEM_OK));                                           \
        codekem_##kind##_free(made);                                                               \
    } while (0)

/* Makes a call, and checks that a failure writes only what the header says. */
static codekem_status make_call(fixture *f, int call) {
    const exchange *e = &f->e;
    const codekem_scheme *s = e->s;
    uint8_t *out = memset(f->out, FILLER, ROOM), *secret = memset(f->secret, FILLER, ROOM);
    size_t count = batch_count(s), secret_len = 0, len = call == SEAL || call == OPEN;
    codekem_status status = CODEKEM_ERROR_INTERNAL;
    switch (call) {
    case KEYPAIR:
        status = codekem_keypair(s, out, e->pk_len, secret, secret_len = e->sk_len);
        break;
    case FROM_SEED:
        status = codekem_keypair_from_seed(s, out, e->pk_len, secret, secret_len = e->sk_len,
                                           f->seed, s->seed_len);
        break;
    case ENCAPSULATE:
        status = codekem_encapsulate(s, out, e->ct_len, secret, secret_len = SS, e->pk, e->pk_len);
        break;
    case ENCAPSULATE_WITH:
        status = codekem_encapsulate_with(s, out, e->ct_len, secret, secret_len = SS, e->pk,
                                          e->pk_len, from_c, NULL);
        break;
    case PUBLIC_KEY_NEW:
        NEW_AND_FREE(public_key, s, e->pk, e->pk_len);
        break;
    case KEPT_ENCAPSULATE:
        status =
            codekem_public_key_encapsulate(f->public_key, out, e->ct_len, secret, secret_len = SS);
        break;
    case SECRET_KEY_NEW:
        NEW_AND_FREE(secret_key, s, e->sk, e->sk_len);
        break;
    case ENCAPSULATE_BATCH:
        status = codekem_public_key_encapsulate_batch(f->public_key, count, out, count * e->ct_len,
                                                      secret, secret_len = count * SS);
        break;
    case DECAPSULATE_BATCH:
        status = codekem_secret_key_decapsulate_batch(f->secret_key, count, (void *)out, secret,
                                                      secret_len = count * SS, f->batch,
                                                      count * e->ct_len);
        break;
    case KEYS_NEW:
        NEW_AND_FREE(keys, f->identity, s->identity_len);
        break;
    case RECIPIENT_NEW:
        NEW_AND_FREE(recipient, codekem_recipient_bytes(f->recipient), s->recipient_len);
        break;
    case SEAL:
        status = codekem_seal(f->recipient, out, ROOM, &len, f->message, SS, NULL, 0);
        break;
    case OPEN:
        status = codekem_open(f->keys, out, ROOM, &len, f->sealed, f->sealed_len, NULL, 0);
        break;
    case DECAPSULATE:
        status =
            codekem_decapsulate(s, secret, secret_len = SS, e->ct, e->ct_len, e->sk, e->sk_len);
        break;
    case KEPT_DECAPSULATE:
        status =
            codekem_secret_key_decapsulate(f->secret_key, secret, secret_len = SS, e->ct, e->ct_len);
        break;
    case IDENTITY:
        status = codekem_identity_generate(s, secret, secret_len = s->identity_len);
        break;
    case IDENTITY_FROM_SEED:
        status = codekem_identity_from_seed(s, secret, secret_len = s->identity_len, f->seed, 32);
        break;
    }
    if (status != CODEKEM_OK) {
        CHECK(len == 0 && all_are(out, ROOM, FILLER) && all_are(secret, secret_len, 0));
        CHECK(all_are(secret + secret_len, ROOM - secret_len, FILLER));
    }
    return status;
}

void each_allocation_may_fail(void) {
    for (int family = 0; family < FAMILIES; family++) {
        fixture f = fixture_new(SMALL[family]);
        for (int call = 0; call < CALLS; call++) {
            /* Until the call makes too few requests to reach the one that fails. */
            for (int failing = 0, reached = 1; reached; failing++) {
                watch(failing, NULL);
                codekem_status status = make_call(&f, call);
                heap.on = 0;
                reached = heap.requests > failing;
                CHECK(status == (reached ? CODEKEM_ERROR_MEMORY : CODEKEM_OK) && heap.live == 0);
                CHECK(!reached || strstr(codekem_last_error(), "out of memory"));
            }
            CHECK(call == DECAPSULATE || (heap.requests > 0) == (call < DECAPSULATE));
        }
        fixture_free(&f);
    }
}

static int freed_with(fixture *f, int call, const uint8_t *sought) {
    watch(NEVER, sought);
    OK(make_call(f, call));
    heap.on = 0;
    return heap.found;
}

void heap_is_wiped(void) {
    for (int family = 0; family < FAMILIES; family++) {
        fixture f = fixture_new(SMALL[family]);
        /* The control: a public key is not wiped. */
        CHECK(freed_with(&f, PUBLIC_KEY_NEW, f.e.pk) > 0);

        /* Every family's secret key ends in a seed or a rejection secret. */
        uint8_t key[32], x_wing[X_WING_SECRETS][32];
        OK(make_call(&f, FROM_SEED));
        memcpy(key, f.secret + f.e.sk_len - 32, 32);
        CHECK(!freed_with(&f, FROM_SEED, key));
        CHECK(!freed_with(&f, SECRET_KEY_NEW, f.e.sk + f.e.sk_len - 32));
        CHECK(!freed_with(&f, DECAPSULATE, f.e.sk + f.e.sk_len - 32));
        CHECK(!freed_with(&f, DECAPSULATE_BATCH, f.e.ss));
        /* The first secret is unknown before the call, but in place before anything is freed. */
        CHECK(!freed_with(&f, ENCAPSULATE_BATCH, f.secret));
        CHECK(!freed_with(&f, SEAL, f.message) && !freed_with(&f, OPEN, f.message));
        x_wing_secrets(x_wing, f.identity, f.e.s->identity_len);
        for (int i = 0; i < X_WING_SECRETS; i++) {
            CHECK(!freed_with(&f, KEYS_NEW, x_wing[i]));
        }
        fixture_free(&f);
    }
}
