/* What the provider's tests and its benchmark share. Each program gets the provider through the
 * file that OPENSSL_CONF names. */
#ifndef COMMON_H
#define COMMON_H

#define _GNU_SOURCE
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/ssl.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))
#define COUNT(array) (sizeof(array) / sizeof *(array))

#define RECOMMENDED "HQCKEM192MLKEM768X25519"

enum { MAX_CIPHERTEXT = 1 << 15, MAX_SECRET = 128 };

typedef struct {
    uint8_t ciphertext[MAX_CIPHERTEXT], secret[MAX_SECRET];
    size_t ciphertext_len, secret_len;
} encapsulation;

/* Both ends of a connection, with a certificate that the client checks. */
typedef struct {
    SSL_CTX *client, *server;
} ends;

/* The bytes that each end sent in a handshake. */
typedef struct {
    uint64_t client, server;
} traffic;

void fail(const char *file, int line, const char *condition);

EVP_PKEY *generate(const char *name);
/* The public half of a key, passed on as libssl passes a key share. */
EVP_PKEY *public_half(EVP_PKEY *key);
void encapsulate(EVP_PKEY *key, encapsulation *sent);
/* Writes MAX_SECRET bytes at most, and gives their count, or 0 for a failure. */
size_t decapsulate(EVP_PKEY *key, const encapsulation *sent, uint8_t *secret);

ends ends_new(const char *group);
void ends_free(ends both);
/* A full handshake in memory, without tickets. */
traffic handshake(ends both);

/* The tests, in the other files. */
void interface(void);
void damaged_files(void);
void threads_leak_nothing(void);
void secrets_are_wiped(void);
void randomness_may_fail(void);

#endif
