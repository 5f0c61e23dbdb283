/* What the provider leaves in memory. This file stands in for glibc's allocator and getrandom, so
 * that it can count blocks, keep freed ones for a search, and know every secret that was drawn. */
#include "common.h"
#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

void *__libc_memalign(size_t alignment, size_t len);
void __libc_free(void *block);

enum { PIECE = 16, MOST = 4096, STACK_LEN = 128 << 10 };

static atomic_long live_blocks;

/* Only one thread runs while this is on. */
static struct {
    volatile int is_on, has_no_randomness;
    void *freed[MOST];
    uint8_t pieces[MOST][PIECE];
    size_t freed_count, piece_count;
} watch;

static void *allocate(size_t alignment, size_t len) {
    void *block = __libc_memalign(alignment, len);
    live_blocks += block != NULL;
    return block;
}

void *malloc(size_t len) {
    return allocate(16, len);
}

int posix_memalign(void **block, size_t alignment, size_t len) {
    return (*block = allocate(alignment, len)) != NULL ? 0 : ENOMEM;
}

void *aligned_alloc(size_t alignment, size_t len) {
    return allocate(alignment, len);
}

void *calloc(size_t count, size_t len) {
    void *block = allocate(16, count * len);
    return block != NULL ? memset(block, 0, count * len) : NULL;
}

void free(void *block) {
    live_blocks -= block != NULL;
    if (watch.is_on && block != NULL) {
        CHECK(watch.freed_count < MOST);
        watch.freed[watch.freed_count++] = block;
    } else {
        __libc_free(block);
    }
}

void *realloc(void *old, size_t len) {
    size_t old_len = malloc_usable_size(old);
    void *block = allocate(16, len);
    if (block != NULL && old != NULL) {
        memcpy(block, old, old_len < len ? old_len : len);
        free(old);
    }
    return block;
}

/* Takes note of both ends of a secret, also backwards, as a big number has them. */
static void note(const uint8_t *secret, size_t len) {
    CHECK(watch.piece_count + 4 <= MOST);
    for (int way = 0; way < 4 && len >= PIECE; way++) {
        const uint8_t *start = way < 2 ? secret : secret + len - PIECE;
        for (int i = 0; i < PIECE; i++) {
            ((volatile uint8_t *)watch.pieces[watch.piece_count])[i] = start[way % 2 ? PIECE - 1 - i : i];
        }
        watch.piece_count++;
    }
}

ssize_t getrandom(void *bytes, size_t len, unsigned flags) {
    if (watch.has_no_randomness) {
        errno = EIO;
        return -1;
    }
    ssize_t got = syscall(SYS_getrandom, bytes, len, flags);
    if (watch.is_on && got > 0) {
        note(bytes, (size_t)got);
    }
    return got;
}

/* ---- Wiping */

/* None of this is on the stack that is searched. */
static struct {
    const char *name;
    EVP_PKEY *key;
    encapsulation sent;
    uint8_t received[MAX_SECRET];
    enum { GENERATE, ENCAPSULATE, DECAPSULATE, PLANT_ON_STACK, PLANT_ON_HEAP, FREE, STEPS } step;
} job;

static void take_step(void) {
    if (job.step == GENERATE) {
        CHECK((job.key = generate(job.name)) != NULL);
    } else if (job.step == ENCAPSULATE) {
        encapsulate(job.key, &job.sent);
        for (size_t at = 0; at + PIECE <= job.sent.secret_len; at += PIECE) {
            note(job.sent.secret + at, PIECE);
        }
    } else if (job.step == DECAPSULATE) {
        CHECK(decapsulate(job.key, &job.sent, job.received) == job.sent.secret_len);
    } else if (job.step == PLANT_ON_STACK) {
        volatile uint8_t copy[PIECE];
        for (int i = 0; i < PIECE; i++) {
            copy[i] = job.received[i];
        }
        (void)copy[0];
    } else if (job.step == PLANT_ON_HEAP) {
        OPENSSL_free(OPENSSL_memdup(watch.pieces[0], PIECE));
    } else {
        EVP_PKEY_free(job.key);
    }
}

static void *on_searched_stack(void *unused) {
    /* The thread's end overwrites only what is above the step's frames. */
    volatile uint8_t gap[4096] = {0};
    void (*volatile step)(void) = take_step;
    step();
    return gap[0] ? NULL : unused;
}

static int holds_secret(const void *memory, size_t len) {
    int found = 0;
    for (size_t i = 0; i < watch.piece_count; i++) {
        /* HQC's salt is random too, but ends in the ciphertext. */
        found |= memmem(memory, len, watch.pieces[i], PIECE) != NULL &&
                 memmem(job.sent.ciphertext, job.sent.ciphertext_len, watch.pieces[i], PIECE) == NULL;
    }
    return found;
}

/* Says whether a step leaves a secret on its stack of 128 KiB, or in memory that it has freed. */
static int step_leaves_secret(void) {
    static _Alignas(4096) uint8_t stack[STACK_LEN];
    pthread_t thread;
    pthread_attr_t small;
    memset(stack, 0, sizeof stack);
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstack(&small, stack, sizeof stack));
    watch.is_on = 1;
    CHECK(!pthread_create(&thread, &small, on_searched_stack, NULL) && !pthread_join(thread, NULL));
    watch.is_on = 0;
    CHECK(!pthread_attr_destroy(&small));

    int found = holds_secret(stack, sizeof stack);
    while (watch.freed_count > 0) {
        void *block = watch.freed[--watch.freed_count];
        found |= holds_secret(block, malloc_usable_size(block));
        explicit_bzero(block, malloc_usable_size(block));
        __libc_free(block);
    }
    return found;
}

void secrets_are_wiped(void) {
    /* These have every part of every group among them. */
    const char *names[] = {"hqc-1",       "bike-1",      "mceliece348864f", RECOMMENDED,
                           "p256_bikel1", "p384_bikel3", "p521_bikel5",     "HQCKEM256MLKEM1024X448"};
    for (size_t i = 0; i < COUNT(names); i++) {
        job.name = names[i];
        watch.piece_count = 0;
        for (job.step = GENERATE; job.step < STEPS; job.step++) {
            int is_planted = job.step == PLANT_ON_STACK || job.step == PLANT_ON_HEAP;
            if (step_leaves_secret() != is_planted) {
                fprintf(stderr, "%s, step %d\n", job.name, (int)job.step);
                CHECK(!"only the planted secrets are found");
            }
            CHECK(watch.piece_count > 0);
        }
    }
}

void randomness_may_fail(void) {
    watch.has_no_randomness = 1;
    CHECK(generate("hqc-1") == NULL && generate("p256_bikel1") == NULL);
    watch.has_no_randomness = 0;
    const char *cause;
    CHECK(ERR_peek_error_data(&cause, NULL) && strstr(cause, "source of randomness failed"));
    ERR_clear_error();
}

/* ---- Leaks */

enum { THREADS = 4 };

static ends shared_ends;
static EVP_PKEY *shared_key;

static void *shake_hands(void *count) {
    encapsulation *sent = malloc(sizeof *sent);
    for (int i = 0; i < *(int *)count; i++) {
        handshake(shared_ends);
        if (i % 50 == 0) {
            /* Threads also share a key, and meet errors. */
            uint8_t secret[MAX_SECRET];
            encapsulate(shared_key, sent);
            CHECK(decapsulate(shared_key, sent, secret) && !memcmp(secret, sent->secret, 32));
            sent->ciphertext_len--;
            CHECK(!decapsulate(shared_key, sent, secret));
            ERR_clear_error();
        }
    }
    free(sent);
    return NULL;
}

static long blocks_after(int handshakes) {
    pthread_t threads[THREADS];
    int each = handshakes / THREADS;
    for (int i = 0; i < THREADS; i++) {
        CHECK(!pthread_create(&threads[i], NULL, shake_hands, &each));
    }
    for (int i = 0; i < THREADS; i++) {
        CHECK(!pthread_join(threads[i], NULL));
    }
    return live_blocks;
}

void threads_leak_nothing(void) {
    /* OpenSSL's caches, and the order in which threads fill them, account for a few blocks. */
    enum { NOISE = 32, HANDSHAKES = 10000 };
    shared_ends = ends_new(RECOMMENDED);
    shared_key = generate("hqc-3");
    long before = blocks_after(200), after = blocks_after(HANDSHAKES);
    fprintf(stderr, "%ld blocks before %d handshakes, and %ld after\n", before, HANDSHAKES, after);
    CHECK(after <= before + NOISE);

    /* The control: a handshake in a thousand that kept its key would have been seen. */
    for (int i = 0; i < HANDSHAKES / 1000; i++) {
        CHECK(generate(RECOMMENDED) != NULL);
    }
    CHECK(live_blocks > after + NOISE);
    EVP_PKEY_free(shared_key);
    ends_free(shared_ends);
}
