/* What the demos leave untried: the rest of the library's functions and sets, on buffers that are
 * apart, at odd addresses, and not a byte longer than the headers ask. */
#include "../../../firmware/demo/job.h"
#include "codekem/mceliece.h"
#include "codekem/qcmdpc_mceliece.h"
#include "codekem/qcmdpc_niederreiter.h"
#include <stdlib.h>
#include <string.h>

#define PUBLIC(r) CKEM_NIEDERREITER_PUBLIC_KEY_BYTES(r)
#define SECRET(r) CKEM_NIEDERREITER_SECRET_KEY_BYTES(r)
#define SYNDROME(r) CKEM_NIEDERREITER_SYNDROME_BYTES(r)
#define ERROR(r) CKEM_NIEDERREITER_ERROR_BYTES(r)
#define BLOCK CKEM_QCMDPC_MCELIECE_MESSAGE_BYTES
#define MAX_INPUT 4096

/* A buffer that lasts until four more are taken. */
static uint8_t *buffer(size_t len) {
    static uint8_t *kept[4];
    static unsigned next;
    uint8_t **slot = &kept[next++ % 4];
    free(*slot);
    *slot = calloc(len + 1, 1);
    return *slot + 1;
}

/* The job's next bytes, or zeros if the job is over. */
static uint8_t *input(size_t len) {
    uint8_t *bytes = buffer(len);
    job_read(bytes, len);
    return bytes;
}

static void keygen(unsigned r, uint32_t len) {
    uint8_t *public_key = buffer(PUBLIC(r)), *secret_key = buffer(SECRET(r));
    if (job_check_length(len == 0) &&
        job_check(ckem_niederreiter_keygen(r, public_key, secret_key, &job_random))) {
        job_write(public_key, PUBLIC(r));
        job_write(secret_key, SECRET(r));
    }
}

static void hybrid_encrypt(unsigned r, uint32_t len) {
    if (job_check_length(len >= PUBLIC(r)) && job_check_room(len, MAX_INPUT)) {
        const size_t message_len = len - PUBLIC(r);
        const size_t text_len = CKEM_HYBRID_CIPHERTEXT_BYTES(r, message_len);
        uint8_t *key = input(PUBLIC(r)), *message = input(message_len), *text = buffer(text_len);
        job_check(ckem_hybrid_encrypt(r, text, message, message_len, key, &job_random, NULL));
        job_write(text, text_len);
    }
}

static void hybrid_decrypt(unsigned r, uint32_t len) {
    if (job_check_length(len >= SECRET(r)) && job_check_room(len, MAX_INPUT)) {
        const size_t text_len = len - SECRET(r);
        const bool is_short = text_len < CKEM_HYBRID_CIPHERTEXT_BYTES(r, 0);
        uint8_t *key = input(SECRET(r)), *text = input(text_len);
        uint8_t *message = buffer(is_short ? 0 : CKEM_HYBRID_MESSAGE_BYTES(r, text_len));
        size_t message_len;
        job_check(ckem_hybrid_decrypt(r, message, &message_len, text, text_len, key, NULL));
        job_write(message, message_len);
    }
}

/* The bare scheme, as the operation `encap`: from a key and an error to a syndrome. */
static void bare_encrypt(unsigned r, uint32_t len) {
    if (job_check_length(len == PUBLIC(r) + ERROR(r))) {
        uint8_t *key = input(PUBLIC(r)), *error = input(ERROR(r)), *syndrome = buffer(SYNDROME(r));
        job_check(ckem_niederreiter_encrypt(r, syndrome, error, key));
        job_write(syndrome, SYNDROME(r));
    }
}

static void bare_decrypt(unsigned r, uint32_t len) {
    if (job_check_length(len == SECRET(r) + SYNDROME(r))) {
        uint8_t *key = input(SECRET(r)), *syndrome = input(SYNDROME(r)), *error = buffer(ERROR(r));
        job_check(ckem_niederreiter_decrypt(r, error, syndrome, key));
        job_write(error, ERROR(r));
    }
}

static void block_encrypt(unsigned set, uint32_t len) {
    (void)set;
    if (job_check_length(len == 2 * BLOCK)) {
        uint8_t *key = input(BLOCK), *message = input(BLOCK), *word = buffer(2 * BLOCK);
        job_check(ckem_qcmdpc_mceliece_encrypt(word, message, key, &job_random));
        job_write(word, 2 * BLOCK);
    }
}

/* Each payload's first byte says where to cut it in two. The length is left to the library. */
static void mceliece_encap(unsigned number, uint32_t len) {
    const ckem_mceliece_set set = (ckem_mceliece_set)number;
    ckem_mceliece_stream stream;
    bool is_well = job_check(ckem_mceliece_begin(&stream, set, &job_random));
    for (size_t count; is_well && len > 0; len -= count) {
        count = len < MAX_PAYLOAD ? len : MAX_PAYLOAD;
        const uint8_t *piece = input(count);
        const size_t cut = piece[0] % count;
        is_well = job_check(ckem_mceliece_update(&stream, memcpy(buffer(cut), piece, cut), cut)) &&
                  job_check(ckem_mceliece_update(&stream, piece + cut, count - cut));
    }
    const size_t text_len = ckem_mceliece_ciphertext_bytes(set);
    uint8_t *text = buffer(text_len), *secret = buffer(CKEM_MCELIECE_SHARED_SECRET_BYTES);
    job_check(ckem_mceliece_finish(&stream, text, secret));
    job_write(text, text_len);
    job_write(secret, CKEM_MCELIECE_SHARED_SECRET_BYTES);
}

#define NIEDERREITER {keygen, hybrid_encrypt, hybrid_decrypt, bare_encrypt, bare_decrypt}

const scheme schemes[] = {
    {"qcmdpc-niederreiter-4801", 4801, NIEDERREITER},
    {"qcmdpc-niederreiter-9857", 9857, NIEDERREITER},
    {"qcmdpc-mceliece-4800", 0, {[ENCRYPT] = block_encrypt}},
    {"mceliece348864pc", CKEM_MCELIECE_348864_PC, {[ENCAP] = mceliece_encap}},
    {"mceliece6960119pc", CKEM_MCELIECE_6960119_PC, {[ENCAP] = mceliece_encap}},
};
const uint8_t scheme_count = sizeof schemes / sizeof *schemes;
