/* SubjectPublicKeyInfo and PKCS #8. */
#include "tests.h"

#define FIXTURES "crates/codekem/tests/fixtures/"

static void come_back(const char *name, int encoding) {
    exchange e = exchange_new(name);
    const codekem_scheme *found;
    size_t spki_len = codekem_spki_len(e.s, encoding), pkcs8_len = codekem_pkcs8_len(e.s, encoding);
    uint8_t *spki = buffer(spki_len), *pkcs8 = buffer(pkcs8_len), *key = buffer(pkcs8_len);
    OK(codekem_spki_write(e.s, encoding, spki, spki_len, e.pk, e.pk_len));
    OK(codekem_pkcs8_write(e.s, encoding, pkcs8, pkcs8_len, e.sk, e.sk_len));

    /* A failure gives no scheme, and writes no key. */
    CHECK(codekem_pkcs8_read(&found, key, e.sk_len - 1, pkcs8, pkcs8_len) == CODEKEM_ERROR_LENGTH);
    CHECK(codekem_pkcs8_read(&found, key, e.sk_len, spki, spki_len) == CODEKEM_ERROR_MALFORMED);
    CHECK(strstr(codekem_last_error(), "a public key, not a secret one"));
    CHECK(found == NULL && all_are(key, pkcs8_len, FILLER));
    CHECK(codekem_spki_read(NULL, key, 1, spki, spki_len) == CODEKEM_ERROR_NULL);
    CHECK(codekem_spki_read(&found, key, 1, NULL, 0) == CODEKEM_ERROR_MALFORMED);
    CHECK(codekem_spki_write(e.s, encoding, spki, 1, e.pk, e.pk_len) == CODEKEM_ERROR_LENGTH);

    OK(codekem_pkcs8_read(&found, key, e.sk_len, pkcs8, pkcs8_len));
    CHECK(found == e.s && !memcmp(key, e.sk, e.sk_len));
    /* In place. */
    OK(codekem_spki_read(&found, spki, spki_len, spki, spki_len));
    CHECK(found == e.s && !memcmp(spki, e.pk, e.pk_len));
    free(spki);
    free(pkcs8);
    free(key);
    exchange_free(&e);
}

void key_files(void) {
    for (int family = 0; family < FAMILIES; family++) {
        come_back(SMALL[family], CODEKEM_DER);
        come_back(SMALL[family], CODEKEM_PEM);
    }

    const codekem_scheme *s;
    size_t len;
    uint8_t key[32], again[256], *file = read_file(FIXTURES "v1-hqc-1.pkcs8.pem", &len);
    /* With its terminator. */
    OK(codekem_pkcs8_read(&s, key, sizeof key, file, len + 1));
    CHECK(s == codekem_scheme_named("hqc-1") && key[0] == 0 && key[31] == 31);
    OK(codekem_pkcs8_write(s, CODEKEM_PEM, again, len, key, sizeof key));
    CHECK(!memcmp(again, file, len));
    CHECK(codekem_spki_len(s, 0) == 0 && codekem_pkcs8_len(NULL, CODEKEM_DER) == 0);
    free(file);
}
