/* A program written for PQClean. These two lines replace its
 *
 *     #include "api.h"
 *     #define KEM(name) PQCLEAN_MCELIECE348864_CLEAN_##name
 */
#include <codekem.h>
#define KEM(name) CODEKEM_MCELIECE348864_##name

#include <stdio.h>
#include <string.h>

static uint8_t pk[KEM(CRYPTO_PUBLICKEYBYTES)], sk[KEM(CRYPTO_SECRETKEYBYTES)];

int main(void) {
    uint8_t ct[KEM(CRYPTO_CIPHERTEXTBYTES)], sent[KEM(CRYPTO_BYTES)], received[KEM(CRYPTO_BYTES)];
    if (KEM(crypto_kem_keypair)(pk, sk) != 0 || KEM(crypto_kem_enc)(ct, sent, pk) != 0 ||
        KEM(crypto_kem_dec)(received, ct, sk) != 0 || memcmp(sent, received, sizeof sent) != 0) {
        return 1;
    }
    printf("%s: the secrets agree\n", KEM(CRYPTO_ALGNAME));
    return 0;
}
