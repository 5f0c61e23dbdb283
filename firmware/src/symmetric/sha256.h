/* SHA-256 (FIPS 180-4), in software or on a chip's engine. */
#ifndef CKEM_SHA256_H
#define CKEM_SHA256_H

#include "codekem/engines.h"

/* The digest of fewer than 2^29 bytes. The caller wipes the stack below it. */
ckem_status ckem_sha256(uint32_t digest[8], const uint32_t *data, size_t len,
                        const ckem_engines *engines);

#endif
