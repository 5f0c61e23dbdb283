/* What the AVR offers: QC-MDPC McEliece, on any number of blocks. */
#include "../job.h"
#include "codekem/qcmdpc_mceliece.h"

#define BLOCK CKEM_QCMDPC_MCELIECE_MESSAGE_BYTES
#define WORD CKEM_QCMDPC_MCELIECE_CIPHERTEXT_BYTES

/* Each piece of the message is encrypted and sent back before the next is asked for. */
static bool encrypt_block(const uint8_t *key) {
    ckem_qcmdpc_mceliece_stream stream;
    uint8_t second_half[BLOCK], piece[60];
    bool is_well = job_check(ckem_qcmdpc_mceliece_begin(&stream, second_half, key, &job_random));
    for (uint8_t i = 0; is_well && i < BLOCK / sizeof piece; i++) {
        is_well = job_read(piece, sizeof piece) &&
                  job_check(ckem_qcmdpc_mceliece_update(&stream, piece, piece, sizeof piece)) &&
                  job_write(piece, sizeof piece);
    }
    return is_well && job_check(ckem_qcmdpc_mceliece_finish(&stream)) &&
           job_write(second_half, BLOCK);
}

static void encrypt(unsigned set, uint32_t len) {
    (void)set;
    uint8_t key[CKEM_QCMDPC_MCELIECE_PUBLIC_KEY_BYTES];
    bool is_well = job_check_length(len >= sizeof key && (len - sizeof key) % BLOCK == 0) &&
                   job_read(key, sizeof key);
    for (; is_well && len > sizeof key; len -= BLOCK) {
        is_well = encrypt_block(key);
    }
}

static void decrypt(unsigned set, uint32_t len) {
    (void)set;
    uint8_t key[CKEM_QCMDPC_MCELIECE_SECRET_KEY_BYTES], word[WORD], block[BLOCK];
    bool is_well = job_check_length(len >= sizeof key && (len - sizeof key) % WORD == 0) &&
                   job_read(key, sizeof key);
    for (; is_well && len > sizeof key; len -= WORD) {
        is_well = job_read(word, WORD) &&
                  job_check(ckem_qcmdpc_mceliece_decrypt(block, word, key)) &&
                  job_write(block, BLOCK);
    }
}

const scheme schemes[] = {{"qcmdpc-mceliece-4800", 0, {[ENCRYPT] = encrypt, [DECRYPT] = decrypt}}};
const uint8_t scheme_count = sizeof schemes / sizeof *schemes;
