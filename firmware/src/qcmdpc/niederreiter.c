/* QC-MDPC Niederreiter: the ciphertext is the public syndrome s' of an error of weight t. */
#include "niederreiter.h"
#include "../ring/windows.h"

#ifdef CKEM_NIEDERREITER

static void load_doubled(uint16_t r, ckem_limb *twice, const uint8_t *bytes) {
    twice[CKEM_LIMBS(r) - 1] = 0;
    memcpy(twice, bytes, CKEM_NIEDERREITER_SYNDROME_BYTES(r));
    ckem_ring_truncate(r, twice);
    ckem_ring_double(r, twice);
}

/* The weight of e0 is secret, so every position adds a rotation of q. Those of e1 add q itself,
 * which cancels in pairs. The sum is made a piece at a time, to save memory. */
void ckem_public_syndrome(const struct ckem_qcmdpc_set *set, uint8_t *syndrome,
                          const uint8_t *error, const uint8_t *public_key, ckem_limb *work) {
    const uint16_t r = set->r;
    const size_t bytes = CKEM_NIEDERREITER_SYNDROME_BYTES(r);
    ckem_limb *piece = work + CKEM_TWICE_LIMBS(r), unpaired = 0;
    load_doubled(r, work, public_key);
    for (unsigned i = 0; i < set->t; i++) {
        unpaired ^= ~ckem_less(ckem_position(error, i), r);
    }

    for (size_t done = 0; done < bytes; done += CKEM_PIECE * sizeof *work) {
        const size_t len =
            bytes - done < CKEM_PIECE * sizeof *work ? bytes - done : CKEM_PIECE * sizeof *work;
        const unsigned limbs = (unsigned)CKEM_LIMBS(8 * len);
        const ckem_limb *twice = work + done / sizeof *work;
        for (unsigned i = 0; i < limbs; i++) {
            piece[i] = twice[i] & unpaired;
        }
        /* t is even. */
        for (unsigned i = 0; i < set->t; i += 2) {
            uint16_t a = ckem_position(error, i), b = ckem_position(error, i + 1);
            ckem_add_two_windows(piece, twice, r - (a & ckem_less(a, r)), r - (b & ckem_less(b, r)),
                                 limbs);
        }
        memcpy(syndrome + done, piece, len);
    }
    syndrome[r / 8] &= (uint8_t)((1u << r % 8) - 1);

    for (unsigned i = 0; i < set->t; i++) {
        ckem_limb is_last = ~ckem_less(ckem_position(error, i), r);
        ckem_limb j = (ckem_limb)(ckem_position(error, i) - r) & is_last;
        syndrome[j / 8] ^= (uint8_t)((is_last & 1) << j % 8);
    }
}

void ckem_private_syndrome(const struct ckem_qcmdpc_set *set, const uint8_t *syndrome,
                           const uint8_t *secret_key, ckem_limb *work) {
    ckem_limb *product = work + CKEM_TWICE_LIMBS(set->r);
    load_doubled(set->r, work, syndrome);
    memset(product, 0, CKEM_LIMBS(set->r) * sizeof *product);
    ckem_ring_add_rotations(set->r, product, work, secret_key + 2 * set->d, set->d);
}

void ckem_join_blocks(uint16_t r, ckem_limb *work) {
    const unsigned limbs = CKEM_LIMBS(r), spare = limbs * CKEM_LIMB_BITS - r;
    work[limbs - 1] |= work[limbs] << r % CKEM_LIMB_BITS;
    work[2 * limbs] = 0;
    for (unsigned i = limbs; i < 2 * limbs; i++) {
        work[i] = ckem_window(work + i, spare);
    }
}

static CKEM_NOINLINE ckem_status encrypt(const struct ckem_qcmdpc_set *set, uint8_t *syndrome,
                                         const uint8_t *error, const uint8_t *public_key) {
    if (!ckem_are_distinct(error, set->t, (uint16_t)(2 * set->r))) {
        return CKEM_ERROR_ARGUMENT;
    }
    ckem_limb work[CKEM_SYNDROME_LIMBS];
    ckem_public_syndrome(set, syndrome, error, public_key, work);
    ckem_wipe(work, sizeof work);
    return CKEM_OK;
}

ckem_status ckem_niederreiter_encrypt(unsigned r, uint8_t *syndrome, const uint8_t *error,
                                      const uint8_t *public_key) {
    const struct ckem_qcmdpc_set *set = ckem_niederreiter_set(r);
    if (!set) {
        return CKEM_ERROR_ARGUMENT;
    }
    if (!ckem_is_element(set->r, public_key)) {
        return CKEM_ERROR_KEY;
    }
    ckem_status status = encrypt(set, syndrome, error, public_key);
    ckem_wipe_stack(CKEM_ENCRYPTION_STACK);
    return status;
}

static CKEM_NOINLINE ckem_status decrypt(const struct ckem_qcmdpc_set *set, uint8_t *error,
                                         const uint8_t *syndrome, const uint8_t *secret_key) {
    if (!ckem_is_secret_key(set, secret_key)) {
        memset(error, 0, 2u * set->t);
        return CKEM_ERROR_KEY;
    }
    ckem_limb work[CKEM_FINDING_LIMBS], *list = work + CKEM_TWICE_LIMBS(set->r);
    const ckem_limb found = ckem_find_error(set, syndrome, secret_key, work);
    /* Every position is written to the list, whose end moves on only past a one. */
    for (unsigned i = 0, count = 0; i < CKEM_LIMBS(2u * set->r); i++) {
        ckem_limb bits = work[i] & found;
        for (unsigned bit = 0; bit < CKEM_LIMB_BITS; bit++, bits >>= 1) {
            list[count] = i * CKEM_LIMB_BITS + bit;
            count += bits & 1;
        }
    }
    for (unsigned i = 0; i < set->t; i++) {
        ckem_set_position(error, i, list[i] & found);
    }
    ckem_wipe(work, sizeof work);
    return (ckem_status)(~found & CKEM_ERROR_DECRYPT);
}

ckem_status ckem_niederreiter_decrypt(unsigned r, uint8_t *error, const uint8_t *syndrome,
                                      const uint8_t *secret_key) {
    const struct ckem_qcmdpc_set *set = ckem_niederreiter_set(r);
    if (!set) {
        return CKEM_ERROR_ARGUMENT;
    }
    ckem_status status = decrypt(set, error, syndrome, secret_key);
    ckem_wipe_stack(CKEM_DECRYPTION_STACK);
    return status;
}

#endif
