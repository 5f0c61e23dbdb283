/* Hooks for a chip's own AES and SHA-256 engines.
 *
 * A NULL hook, or NULL in place of the whole structure, selects the software. A hook returns 0 when
 * its work is complete, and anything else ends the operation with CKEM_ERROR_ENGINE. Every buffer
 * that a hook gets is on the stack and aligned to 4 bytes. A hook should take constant time, and
 * must itself clear the key and the data from its engine.
 */
#ifndef CODEKEM_ENGINES_H
#define CODEKEM_ENGINES_H

#include "common.h"

/* AES-128 in CBC mode, in place and with no padding. `len` is 16, 32, 48 or 64. The library does
 * the chaining between calls, and builds CMAC on encryption. */
typedef int ckem_cbc_hook(void *context, const uint8_t key[16], const uint8_t iv[16], uint8_t *data,
                          size_t len);

typedef struct {
    ckem_cbc_hook *cbc_encrypt;
    ckem_cbc_hook *cbc_decrypt;
    /* The digest of a whole message, of up to 2,465 bytes. */
    int (*sha256)(void *context, uint8_t digest[32], const uint8_t *data, size_t len);
    void *context;
} ckem_engines;

#endif
