/* The figures of `cargo xtask measure tls`: measure TABLE GROUP...
 *
 * Things that are compared take turns, and each gets the median of its times. */
#include "tests/c/common.h"
#include <codekem.h>
#include <time.h>

#define YARDSTICK "X25519MLKEM768"

enum { ROUNDS = 301, MOST = 16, TURN = 4 };

typedef struct {
    void (*run)(void *);
    void *argument;
    double times[ROUNDS];
} contestant;

static double microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(contestant *it) {
    qsort(it->times, ROUNDS, sizeof *it->times, compare);
    return it->times[ROUNDS / 2];
}

static void race(contestant *all, int count) {
    for (int round = 0; round < ROUNDS; round++) {
        for (contestant *it = all; it < all + count; it++) {
            double start = microseconds();
            for (int i = 0; i < TURN; i++) {
                it->run(it->argument);
            }
            it->times[round] = (microseconds() - start) / TURN;
        }
    }
}

static encapsulation sent;

/* As in a handshake, the public key passes as bytes, and every object is new. */
static void through_evp(void *name) {
    uint8_t secret[MAX_SECRET];
    EVP_PKEY *key = generate(name), *half = public_half(key);
    encapsulate(half, &sent);
    CHECK(decapsulate(key, &sent, secret) == 32 && !memcmp(secret, sent.secret, 32));
    EVP_PKEY_free(key);
    EVP_PKEY_free(half);
}

static void through_c(void *unused) {
    static uint8_t pk[CODEKEM_HQC3_CRYPTO_PUBLICKEYBYTES], sk[CODEKEM_HQC3_CRYPTO_SECRETKEYBYTES];
    uint8_t secret[32];
    (void)unused;
    CHECK(!CODEKEM_HQC3_crypto_kem_keypair(pk, sk));
    CHECK(!CODEKEM_HQC3_crypto_kem_enc(sent.ciphertext, sent.secret, pk));
    CHECK(!CODEKEM_HQC3_crypto_kem_dec(secret, sent.ciphertext, sk));
    CHECK(!memcmp(secret, sent.secret, 32));
}

static void shake_hands(void *both) {
    handshake(*(ends *)both);
}

int main(int argc, char **argv) {
    static contestant kems[] = {{through_evp, "hqc-3", {0}}, {through_c, NULL, {0}}}, groups[MOST];
    const char *names[MOST] = {YARDSTICK, RECOMMENDED};
    ends all[MOST];
    int count = 2;
    CHECK(argc >= 2 && argc <= MOST);
    for (int i = 2; i < argc; i++) {
        names[count++] = argv[i];
    }
    for (int i = 0; i < count; i++) {
        all[i] = ends_new(names[i]);
        groups[i].run = shake_hands;
        groups[i].argument = &all[i];
    }
    race(kems, 2);
    race(groups, count);

    double evp = median(&kems[0]), c = median(&kems[1]), yardstick = median(&groups[0]);
    printf("tls.provider.overhead %.2f\n", evp / c);
    printf("tls.handshake.share %.2f\n", yardstick / median(&groups[1]));

    FILE *table = fopen(argv[1], "w");
    CHECK(table != NULL);
    fprintf(table, "| Group | Handshake, µs | Share | Client sends | Server sends |\n");
    fprintf(table, "|---|--:|--:|--:|--:|\n");
    for (int i = 0; i < count; i++) {
        traffic bytes = handshake(all[i]);
        double time = median(&groups[i]);
        fprintf(table, "| `%s` | %.0f | %.2f | %d | %d |\n", names[i], time, yardstick / time,
                (int)bytes.client, (int)bytes.server);
        ends_free(all[i]);
    }
    fprintf(table, "\nOne `hqc-3` key, encapsulation and decapsulation take %.0f µs through EVP, ", evp);
    fprintf(table, "and %.0f µs through our C library. ", c);
    fprintf(table, "This is OpenSSL %s, with the back end `%s`.\n",
            OpenSSL_version(OPENSSL_VERSION_STRING), codekem_backend());
    return fclose(table);
}
