/* The provider through EVP, with good and bad arguments. */
#include "common.h"
#include <openssl/core_names.h>
#include <openssl/x509.h>

static encapsulation sent;

static int queue_says(const char *cause) {
    const char *text;
    int found = 0;
    while (ERR_get_error_all(NULL, NULL, NULL, &text, NULL)) {
        found |= strstr(text, cause) != NULL;
    }
    return found;
}

static int opens(EVP_PKEY *key) {
    uint8_t secret[MAX_SECRET];
    return decapsulate(key, &sent, secret) == sent.secret_len &&
           !memcmp(secret, sent.secret, sent.secret_len);
}

static void lengths(EVP_PKEY *key) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    uint8_t *ciphertext = sent.ciphertext, secret[MAX_SECRET];
    size_t len = 0, secret_len = 0;
    CHECK(EVP_PKEY_encapsulate_init(context, NULL) == 1);
    CHECK(EVP_PKEY_encapsulate(context, NULL, &len, NULL, &secret_len) == 1);
    CHECK(len == sent.ciphertext_len && secret_len == sent.secret_len);
    CHECK(EVP_PKEY_get_size(key) == (int)len);

    /* A failure writes nothing, so the ciphertext still opens. */
    size_t short_len = len - 1, short_secret_len = secret_len - 1;
    CHECK(EVP_PKEY_encapsulate(context, ciphertext, &short_len, secret, &secret_len) != 1);
    CHECK(queue_says("the ciphertext needs"));
    CHECK(EVP_PKEY_encapsulate(context, ciphertext, &len, secret, &short_secret_len) != 1);
    CHECK(queue_says("the shared secret needs") && opens(key));

    CHECK(EVP_PKEY_decapsulate_init(context, NULL) == 1);
    EVP_PKEY_CTX *copy = EVP_PKEY_CTX_dup(context);
    EVP_PKEY_CTX_free(context);
    CHECK(EVP_PKEY_decapsulate(copy, secret, &short_secret_len, ciphertext, len) != 1);
    CHECK(EVP_PKEY_decapsulate(copy, secret, &secret_len, ciphertext, len - 1) != 1);
    CHECK(queue_says("should have"));
    CHECK(EVP_PKEY_decapsulate(copy, secret, &secret_len, ciphertext, len) == 1);
    CHECK(!memcmp(secret, sent.secret, secret_len));
    EVP_PKEY_CTX_free(copy);
}

static EVP_PKEY *imported(const char *name, OSSL_PARAM *params) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    CHECK(EVP_PKEY_fromdata_init(context) == 1);
    int is_done = EVP_PKEY_fromdata(context, &key, EVP_PKEY_KEYPAIR, params) == 1;
    EVP_PKEY_CTX_free(context);
    return is_done ? key : NULL;
}

static void raw_keys(const char *name, EVP_PKEY *key) {
    OSSL_PARAM *params;
    CHECK(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &params) == 1);
    OSSL_PARAM *secret = OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_PRIV_KEY);
    EVP_PKEY *raw = EVP_PKEY_new_raw_private_key_ex(NULL, name, NULL, secret->data, secret->data_size);
    EVP_PKEY *again = imported(name, params);
    CHECK(raw != NULL && again != NULL && opens(raw) && opens(again) && EVP_PKEY_eq(raw, key) == 1);

    *(uint8_t *)OSSL_PARAM_locate(params, OSSL_PKEY_PARAM_PUB_KEY)->data ^= 1;
    CHECK(imported(name, params) == NULL && queue_says("not that of the secret key"));
    OSSL_PARAM_free(params);
    EVP_PKEY_free(raw);
    EVP_PKEY_free(again);
}

void interface(void) {
    const char *names[] = {"hqc-1", "bike-3", "mceliece348864f", RECOMMENDED};
    for (size_t i = 0; i < COUNT(names); i++) {
        EVP_PKEY *key = generate(names[i]), *other = generate(names[i]);
        EVP_PKEY *half = public_half(key), *copy = EVP_PKEY_dup(key);
        CHECK(EVP_PKEY_eq(key, half) == 1 && EVP_PKEY_eq(key, other) == 0);
        CHECK(EVP_PKEY_get_security_bits(key) == (i % 2 ? 192 : 128));
        encapsulate(half, &sent);
        CHECK(opens(key) && opens(copy) && !opens(other));
        CHECK(!opens(half) && queue_says("has only a public one"));
        lengths(key);
        if (strcmp(names[i], RECOMMENDED) != 0) {
            raw_keys(names[i], key);
        } else {
            OSSL_PARAM *params;
            CHECK(EVP_PKEY_todata(key, EVP_PKEY_KEYPAIR, &params) != 1);
            CHECK(queue_says("has no stored form"));
        }
        EVP_PKEY_free(key);
        EVP_PKEY_free(other);
        EVP_PKEY_free(half);
        EVP_PKEY_free(copy);
    }
}

static EVP_PKEY *decoded(int is_secret, const uint8_t *der, int len) {
    EVP_PKEY *key = is_secret ? d2i_AutoPrivateKey(NULL, &der, len) : d2i_PUBKEY(NULL, &der, len);
    CHECK(!queue_says("internal error in codekem"));
    return key;
}

/* Each bit of a file's structure is flipped, and the file is cut at each of those bytes. */
void damaged_files(void) {
    enum { STRUCTURE = 24 };
    EVP_PKEY *key = generate("hqc-1");
    for (int is_secret = 0; is_secret < 2; is_secret++) {
        uint8_t *der = NULL;
        int len = is_secret ? i2d_PrivateKey(key, &der) : i2d_PUBKEY(key, &der);
        EVP_PKEY *read = decoded(is_secret, der, len);
        CHECK(read != NULL && EVP_PKEY_eq(read, key) == 1);
        EVP_PKEY_free(read);
        for (int bit = 0; bit < 8 * STRUCTURE; bit++) {
            der[bit / 8] ^= 1 << bit % 8;
            read = decoded(is_secret, der, len);
            der[bit / 8] ^= 1 << bit % 8;
            /* OpenSSL mends some damage itself, and HQC's levels have seeds of one length. */
            CHECK(read == NULL || EVP_PKEY_eq(read, key) == 1 || EVP_PKEY_is_a(read, "hqc-5"));
            EVP_PKEY_free(read);
            CHECK(decoded(is_secret, der, bit / 8) == NULL);
        }
        OPENSSL_free(der);
    }
    EVP_PKEY_free(key);
}
