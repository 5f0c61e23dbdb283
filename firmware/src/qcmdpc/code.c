#include "code.h"

/* All ones if `candidate` is among the positions. */
static ckem_limb is_among(uint16_t candidate, const uint8_t *positions, uint8_t count) {
    /* Of all differences below 2^15, only zero borrows from the top bit. */
    uint16_t borrows = 0;
    for (const uint8_t *end = positions + 2 * count; positions != end; positions += 2) {
        borrows |= (uint16_t)((candidate ^ ckem_position(positions, 0)) - 1);
    }
    return ckem_less(0, (uint16_t)(borrows >> 8 & 0x80));
}

ckem_status ckem_sample(uint8_t *positions, uint8_t count, uint16_t n, const ckem_random *random) {
    uint16_t mask = 1;
    while (mask < n - 1) {
        mask = (uint16_t)(2 * mask + 1);
    }
    /* About half of all candidates or more are taken, so chance never rejects 255 in a row. */
    for (uint8_t taken = 0, rejected = 0; taken < count;) {
        uint8_t *next = positions + 2 * taken;
        if (rejected == 255 || random->fill(random->context, next, 2) != 0) {
            ckem_wipe(positions, 2u * count);
            return CKEM_ERROR_RANDOMNESS;
        }
        next[0] &= (uint8_t)mask;
        next[1] &= (uint8_t)(mask >> 8);
        uint16_t candidate = ckem_position(next, 0);
        /* What is kept is uniform, whatever was rejected, so a rejection may show. */
        if (ckem_less(candidate, n) && !is_among(candidate, positions, taken)) {
            taken++;
            rejected = 0;
        } else {
            rejected++;
        }
    }
    return CKEM_OK;
}

int ckem_are_distinct(const uint8_t *positions, uint8_t count, uint16_t n) {
    ckem_limb flaws = 0;
    for (uint8_t i = 0; i < count; i++) {
        uint16_t position = ckem_position(positions, i) & 0x7fff;
        flaws |= (positions[2 * i + 1] & 0x80) | (ckem_limb)~ckem_less(position, n);
        flaws |= is_among(position, positions, i);
    }
    /* Every real key or error gives the same answer. */
    return flaws == 0;
}

int ckem_is_secret_key(const struct ckem_qcmdpc_set *set, const uint8_t *h) {
    return ckem_are_distinct(h, set->d, set->r) &&
           ckem_are_distinct(h + 2 * set->d, set->d, set->r);
}
