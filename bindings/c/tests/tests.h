/* What the tests share. They use the installed library, and run from the repository's root. */
#ifndef TESTS_H
#define TESTS_H

#define _POSIX_C_SOURCE 200809L
#include <codekem.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define OK(call) CHECK((call) == CODEKEM_OK)

enum { SS = 32, MAX_BATCH = 257, STACK_LEN = 128 << 10, FILLER = 0xa5, X_WING_SECRETS = 4 };

/* One scheme of each family. */
#define FAMILIES 3
extern const char *const SMALL[FAMILIES];

/* A size of batch that the scheme does together, but for one. BIKE does none together. */
size_t batch_count(const codekem_scheme *s);

/* A key pair, and a ciphertext with its secret. */
typedef struct {
    const codekem_scheme *s;
    uint8_t *pk, *sk, *ct, ss[SS];
    size_t pk_len, sk_len, ct_len;
} exchange;

void fail(const char *file, int line, const char *condition);
/* Memory that is full of FILLER. */
uint8_t *buffer(size_t len);
int all_are(const uint8_t *bytes, size_t len, uint8_t value);
/* Whether the first 16 bytes of `secret` are anywhere in `bytes`. */
int holds(const uint8_t *bytes, size_t len, const uint8_t *secret);
/* A file's bytes, and then a zero. */
uint8_t *read_file(const char *path, size_t *len);
pthread_t start_small_thread(void *(*run)(void *), void *argument);
exchange exchange_buffers(const codekem_scheme *s);
exchange exchange_new(const char *name);
void exchange_free(exchange *e);
codekem_keys *keys_new(const codekem_scheme *s);
/* X-Wing's seed as the manual derives it, then what that expands to: ML-KEM's d and z, and
 * X25519's key. */
void x_wing_secrets(uint8_t secrets[X_WING_SECRETS][32], const uint8_t *identity, size_t len);

void table_needs_no_heap(void);
void each_allocation_may_fail(void);
void heap_is_wiped(void);
void known_answers(void);
void frozen_messages(void);
void table(void);
void nist_interface(void);
void batches(void);
void key_files(void);
void sealing(void);
void shared_handles(void);
void alignment(void);
void overlap(void);
void stack_is_wiped(void);
void bad_kem_arguments(void);
void bad_sealing_arguments(void);
void bad_batch_arguments(void);
void bad_contents(void);
void panic_guard(void);

#endif
