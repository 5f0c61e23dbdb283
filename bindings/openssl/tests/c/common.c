#include "common.h"
#include <openssl/x509.h>

void fail(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: false: %s\n", file, line, condition);
    ERR_print_errors_fp(stderr);
    _Exit(1);
}

static EVP_PKEY_CTX *context_of(EVP_PKEY *key) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, NULL);
    CHECK(context != NULL);
    return context;
}

EVP_PKEY *generate(const char *name) {
    EVP_PKEY *key = NULL;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, name, NULL);
    CHECK(context != NULL && EVP_PKEY_keygen_init(context) == 1);
    EVP_PKEY_keygen(context, &key);
    EVP_PKEY_CTX_free(context);
    return key;
}

EVP_PKEY *public_half(EVP_PKEY *key) {
    EVP_PKEY *half = EVP_PKEY_new();
    unsigned char *bytes;
    size_t len = EVP_PKEY_get1_encoded_public_key(key, &bytes);
    CHECK(len > 0 && EVP_PKEY_copy_parameters(half, key) == 1);
    CHECK(EVP_PKEY_set1_encoded_public_key(half, bytes, len) == 1);
    OPENSSL_free(bytes);
    return half;
}

void encapsulate(EVP_PKEY *key, encapsulation *sent) {
    EVP_PKEY_CTX *context = context_of(key);
    sent->ciphertext_len = MAX_CIPHERTEXT;
    sent->secret_len = MAX_SECRET;
    CHECK(EVP_PKEY_encapsulate_init(context, NULL) == 1);
    CHECK(EVP_PKEY_encapsulate(context, sent->ciphertext, &sent->ciphertext_len, sent->secret,
                               &sent->secret_len) == 1);
    EVP_PKEY_CTX_free(context);
}

size_t decapsulate(EVP_PKEY *key, const encapsulation *sent, uint8_t *secret) {
    EVP_PKEY_CTX *context = context_of(key);
    size_t len = MAX_SECRET;
    int is_done =
        EVP_PKEY_decapsulate_init(context, NULL) == 1 &&
        EVP_PKEY_decapsulate(context, secret, &len, sent->ciphertext, sent->ciphertext_len) == 1;
    EVP_PKEY_CTX_free(context);
    return is_done ? len : 0;
}

static X509 *self_signed(EVP_PKEY *key) {
    X509 *certificate = X509_new();
    X509_NAME *name = X509_NAME_new();
    CHECK(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC, (const uint8_t *)"test", -1, -1, 0));
    CHECK(X509_set_subject_name(certificate, name) && X509_set_issuer_name(certificate, name));
    CHECK(X509_gmtime_adj(X509_getm_notBefore(certificate), -3600));
    CHECK(X509_gmtime_adj(X509_getm_notAfter(certificate), 86400));
    CHECK(X509_set_pubkey(certificate, key) && X509_sign(certificate, key, EVP_sha256()));
    X509_NAME_free(name);
    return certificate;
}

ends ends_new(const char *group) {
    ends both = {SSL_CTX_new(TLS_client_method()), SSL_CTX_new(TLS_server_method())};
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, NULL, "EC", "P-256");
    CHECK(both.client != NULL && both.server != NULL && key != NULL);
    X509 *certificate = self_signed(key);
    CHECK(SSL_CTX_use_certificate(both.server, certificate));
    CHECK(SSL_CTX_use_PrivateKey(both.server, key) && SSL_CTX_set_num_tickets(both.server, 0));
    CHECK(X509_STORE_add_cert(SSL_CTX_get_cert_store(both.client), certificate));
    SSL_CTX_set_verify(both.client, SSL_VERIFY_PEER, NULL);
    CHECK(SSL_CTX_set_min_proto_version(both.client, TLS1_3_VERSION));
    CHECK(SSL_CTX_set1_groups_list(both.client, group));
    CHECK(SSL_CTX_set1_groups_list(both.server, group));
    X509_free(certificate);
    EVP_PKEY_free(key);
    return both;
}

void ends_free(ends both) {
    SSL_CTX_free(both.client);
    SSL_CTX_free(both.server);
}

traffic handshake(ends both) {
    SSL *client = SSL_new(both.client), *server = SSL_new(both.server);
    BIO *up, *down;
    CHECK(client != NULL && server != NULL && BIO_new_bio_pair(&up, 1 << 15, &down, 1 << 15));
    SSL_set_bio(client, up, up);
    SSL_set_bio(server, down, down);
    /* One round trip, and then the client's Finished. */
    CHECK(SSL_get_error(client, SSL_connect(client)) == SSL_ERROR_WANT_READ);
    CHECK(SSL_get_error(server, SSL_accept(server)) == SSL_ERROR_WANT_READ);
    CHECK(SSL_connect(client) == 1 && SSL_accept(server) == 1);
    traffic sent = {BIO_number_written(up), BIO_number_written(down)};
    SSL_free(client);
    SSL_free(server);
    return sent;
}
