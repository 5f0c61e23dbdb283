/* Agrees on secrets with a scheme chosen by name, under keys that are kept ready. */
#include <codekem.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(int ok) {
    if (!ok) {
        fprintf(stderr, "failed: %s\n", codekem_last_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    const codekem_scheme *s = codekem_scheme_named(argc > 1 ? argv[1] : CODEKEM_DEFAULT_SCHEME);
    check(s != NULL);
    uint8_t *pk = malloc(s->public_key_len), *sk = malloc(s->secret_key_len);
    uint8_t *ct = malloc(s->ciphertext_len), sent[32], received[32];
    codekem_public_key *public_key;
    codekem_secret_key *secret_key;

    check(!codekem_keypair(s, pk, s->public_key_len, sk, s->secret_key_len));
    check(!codekem_public_key_new(&public_key, s, pk, s->public_key_len));
    check(!codekem_secret_key_new(&secret_key, s, sk, s->secret_key_len));
    for (int i = 0; i < 10; i++) {
        check(!codekem_public_key_encapsulate(public_key, ct, s->ciphertext_len, sent, 32));
        check(!codekem_secret_key_decapsulate(secret_key, received, 32, ct, s->ciphertext_len));
        check(memcmp(sent, received, 32) == 0);
    }
    printf("%s (%s): the secrets agree\n", s->name, s->trust);

    codekem_public_key_free(public_key);
    codekem_secret_key_free(secret_key);
    free(pk);
    free(sk);
    free(ct);
    return 0;
}
