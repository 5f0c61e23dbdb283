/* The constant-time decoder: a fixed number of passes, each of which flips at once every bit whose
 * counter reaches a threshold that follows the syndrome's weight. */
#include "code.h"

#ifndef CKEM_SMALL

static uint8_t threshold_for(const struct ckem_qcmdpc_set *set, uint16_t weight) {
    uint8_t line = (uint8_t)((set->slope * weight >> 24) + set->intercept);
    return (uint8_t)ckem_select(ckem_less(line, set->floor), set->floor, line);
}

ckem_limb ckem_decode(const struct ckem_qcmdpc_set *set, ckem_limb *const error[2],
                      ckem_limb *syndrome, const uint8_t *h) {
    const uint16_t r = set->r;
    const size_t size = CKEM_LIMBS(r) * sizeof(ckem_limb);
    /* What the error so far leaves of the syndrome. */
    ckem_limb rest[CKEM_MAX_LIMBS];
    memcpy(rest, syndrome, size);
    memset(error[0], 0, size);
    memset(error[1], 0, size);

    for (uint8_t pass = 0; pass < set->passes; pass++) {
        uint8_t threshold = (uint8_t)(threshold_for(set, ckem_ring_weight(r, rest)) + (pass == 0));
        for (uint8_t i = 0; i < 2; i++) {
            ckem_ring_flip_all(r, error[i], rest, h + 2 * set->d * i, set->d, threshold);
        }
        memcpy(rest, syndrome, size);
        for (uint8_t i = 0; i < 2; i++) {
            ckem_ring_add_sparse(r, rest, error[i], h + 2 * set->d * i, set->d);
        }
    }

    uint16_t weight = (uint16_t)(ckem_ring_weight(r, error[0]) + ckem_ring_weight(r, error[1]));
    ckem_limb decoded = ckem_equal(ckem_ring_weight(r, rest), 0) & ckem_equal(weight, set->t);
    ckem_wipe(rest, size);
    return decoded;
}

#endif
