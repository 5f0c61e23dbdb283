/* What QC-MDPC McEliece and Niederreiter share: a code of two blocks, sampling and decoding. */
#ifndef CKEM_CODE_H
#define CKEM_CODE_H

#include "../ring/ring.h"
#include "codekem/common.h"

#define CKEM_ATTEMPTS 5
#define CKEM_PASSES_PER_ATTEMPT 5

struct ckem_qcmdpc_set {
    uint16_t r;
    /* The weight of a block, and of an error. */
    uint8_t d, t;
    /* The constant-time decoder's threshold is max(floor, (slope * S >> 24) + intercept). */
    uint32_t slope;
    uint8_t intercept, floor, passes;
    /* The small decoder's thresholds, before retries raise them. */
    uint8_t thresholds[CKEM_PASSES_PER_ATTEMPT];
};

/* Draws `count` distinct positions below n, by the host library's rule. Its time depends only on
 * how many candidates it rejects. */
ckem_status ckem_sample(uint8_t *positions, uint8_t count, uint16_t n, const ckem_random *random);

/* Whether the positions are distinct and below n. */
int ckem_are_distinct(const uint8_t *positions, uint8_t count, uint16_t n);

/* Whether the 2d positions of a secret key are below r, and distinct within each block. */
int ckem_is_secret_key(const struct ckem_qcmdpc_set *set, const uint8_t *h);

/* Writes the two blocks of the error whose private syndrome is `syndrome`, which it uses up.
 * Returns all ones if that error has weight t, and zero if it found none such.
 *
 * This is the host library's decoder CT, or with CKEM_SMALL its Dec_B, down to each failure. */
ckem_limb ckem_decode(const struct ckem_qcmdpc_set *set, ckem_limb *const error[2],
                      ckem_limb *syndrome, const uint8_t *h);

#endif
