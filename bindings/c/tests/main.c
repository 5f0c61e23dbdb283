/* Runs each test on a thread with 128 KiB of stack. */
#include "tests.h"
#include <openssl/evp.h>

const char *const SMALL[FAMILIES] = {"hqc-1", "bike-1", "mceliece348864f"};

size_t batch_count(const codekem_scheme *s) {
    return strstr(s->name, "hqc") ? 25 : strstr(s->name, "bike") ? 2 : MAX_BATCH;
}

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: false: %s\nlast error: %s\n", file, line, condition,
            codekem_last_error());
    exit(1);
}

uint8_t *buffer(size_t len) {
    uint8_t *bytes = malloc(len);
    CHECK(bytes != NULL);
    return memset(bytes, FILLER, len);
}

int all_are(const uint8_t *bytes, size_t len, uint8_t value) {
    while (len > 0 && bytes[len - 1] == value) {
        len--;
    }
    return len == 0;
}

int holds(const uint8_t *bytes, size_t len, const uint8_t *secret) {
    int found = 0;
    for (size_t at = 0; at + 16 <= len; at++) {
        found |= !memcmp(bytes + at, secret, 16);
    }
    return found;
}

uint8_t *read_file(const char *path, size_t *len) {
    enum { MOST = 1 << 16 };
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL);
    uint8_t *bytes = buffer(MOST + 1);
    *len = fread(bytes, 1, MOST, file);
    CHECK(feof(file) && fclose(file) == 0);
    bytes[*len] = 0;
    return bytes;
}

pthread_t start_small_thread(void *(*run)(void *), void *argument) {
    pthread_t thread;
    pthread_attr_t small;
    CHECK(!pthread_attr_init(&small) && !pthread_attr_setstacksize(&small, STACK_LEN));
    CHECK(!pthread_create(&thread, &small, run, argument) && !pthread_attr_destroy(&small));
    return thread;
}

exchange exchange_buffers(const codekem_scheme *s) {
    CHECK(s != NULL);
    exchange e = {.s = s};
    e.pk = buffer(e.pk_len = s->public_key_len);
    e.sk = buffer(e.sk_len = s->secret_key_len);
    e.ct = buffer(e.ct_len = s->ciphertext_len);
    return e;
}

exchange exchange_new(const char *name) {
    exchange e = exchange_buffers(codekem_scheme_named(name));
    OK(codekem_keypair(e.s, e.pk, e.pk_len, e.sk, e.sk_len));
    OK(codekem_encapsulate(e.s, e.ct, e.ct_len, e.ss, SS, e.pk, e.pk_len));
    return e;
}

void exchange_free(exchange *e) {
    free(e->pk);
    free(e->sk);
    free(e->ct);
}

codekem_keys *keys_new(const codekem_scheme *s) {
    uint8_t identity[64];
    codekem_keys *keys;
    OK(codekem_identity_generate(s, identity, s->identity_len));
    OK(codekem_keys_new(&keys, identity, s->identity_len));
    return keys;
}

static void shake(uint8_t *out, size_t out_len, const void *label, size_t label_len,
                  const uint8_t *bytes, size_t len) {
    EVP_MD_CTX *state = EVP_MD_CTX_new();
    CHECK(EVP_DigestInit_ex(state, EVP_shake256(), NULL));
    CHECK(EVP_DigestUpdate(state, label, label_len) && EVP_DigestUpdate(state, bytes, len));
    CHECK(EVP_DigestFinalXOF(state, out, out_len));
    EVP_MD_CTX_free(state);
}

void x_wing_secrets(uint8_t secrets[X_WING_SECRETS][32], const uint8_t *identity, size_t len) {
    static const char label[] = "codekem seed\0x-wing";
    shake(secrets[0], 32, label, sizeof label, identity, len);
    shake((uint8_t *)secrets + 32, 96, "", 0, secrets[0], 32);
}

typedef struct {
    const char *name;
    void (*run)(void);
} test;

static void *run(void *argument) {
    ((test *)argument)->run();
    return NULL;
}

#define TEST(name)                                                                                 \
    { #name, name }

int main(void) {
    test tests[] = {
        /* Before anything else has used the table. */
        TEST(table_needs_no_heap),
        TEST(table),
        TEST(known_answers),
        TEST(frozen_messages),
        TEST(nist_interface),
        TEST(batches),
        TEST(key_files),
        TEST(sealing),
        TEST(shared_handles),
        TEST(alignment),
        TEST(overlap),
        TEST(stack_is_wiped),
        TEST(heap_is_wiped),
        TEST(each_allocation_may_fail),
        TEST(bad_kem_arguments),
        TEST(bad_sealing_arguments),
        TEST(bad_batch_arguments),
        TEST(bad_contents),
        TEST(panic_guard),
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        CHECK(!pthread_join(start_small_thread(run, &tests[i]), NULL));
        fprintf(stderr, "test %s ... ok\n", tests[i].name);
    }
    return 0;
}
