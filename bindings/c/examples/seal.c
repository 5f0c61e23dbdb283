/* Seals a message and opens it.   cc seal.c $(pkg-config --cflags --libs codekem) */
#include <codekem.h>
#include <stdio.h>
#include <stdlib.h>

static void check(codekem_status status) {
    if (status != CODEKEM_OK) {
        fprintf(stderr, "%s\n", codekem_last_error());
        exit(1);
    }
}

int main(void) {
    const codekem_scheme *scheme = codekem_scheme_named("hqc-1");
    const uint8_t message[] = "attack at dawn", context[] = {'o', 'r', 'd', 'e', 'r', 's'};
    uint8_t identity[64], sealed[8192], opened[sizeof message];
    size_t sealed_len, opened_len;
    codekem_keys *keys;

    check(codekem_identity_generate(scheme, identity, scheme->identity_len));
    check(codekem_keys_new(&keys, identity, scheme->identity_len));
    check(codekem_seal(codekem_keys_recipient(keys), sealed, sizeof sealed, &sealed_len, message,
                       sizeof message, context, sizeof context));
    check(codekem_open(keys, opened, sizeof opened, &opened_len, sealed, sealed_len, context,
                       sizeof context));
    codekem_keys_free(keys);

    printf("%s\n", (const char *)opened);
    return 0;
}
