/* The sets, and key generation: the public key is q = h0 / h1. */
#include "../ring/invert.h"
#include "niederreiter.h"

#ifdef CKEM_NIEDERREITER

/* Only a source that repeats itself gives so many blocks with no inverse. */
#define MAX_DRAWS 16

static const struct ckem_qcmdpc_set sets[] = {
    {4801, 45, 84, 100664, 17, 24, 5, {28, 26, 24, 22, 20}},
    {9857, 71, 134, 167773, 4, 36, 10, {45, 42, 40, 38, 37}},
};

const struct ckem_qcmdpc_set *ckem_niederreiter_set(unsigned r) {
    const struct ckem_qcmdpc_set *set = &sets[r == sets[1].r];
    return r == set->r && r <= CKEM_MAX_R ? set : NULL;
}

/* Sets `product` to the element in `twice` times a block. */
static void multiply(const struct ckem_qcmdpc_set *set, ckem_limb *product, const ckem_limb *twice,
                     const uint8_t *h) {
    memset(product, 0, CKEM_LIMBS(set->r) * sizeof *product);
    ckem_ring_add_rotations(set->r, product, twice, h, set->d);
}

/* Draws h1 until it has an inverse, which it leaves doubled in `work`. 2 does not generate the
 * units modulo either r, so an odd weight is not enough, and the result is checked. */
static ckem_status draw_invertible(const struct ckem_qcmdpc_set *set, uint8_t *h1, ckem_limb *work,
                                   const ckem_random *random) {
    ckem_limb *product = work + CKEM_TWICE_LIMBS(set->r);
    for (unsigned i = 0; i < MAX_DRAWS && ckem_sample(h1, set->d, set->r, random) == CKEM_OK; i++) {
        ckem_ring_invert(set->r, work, h1, set->d);
        ckem_ring_double(set->r, work);
        multiply(set, product, work, h1);
        product[0] ^= 1;
        /* A block that is rejected is no secret. */
        if (ckem_ring_weight(set->r, product) == 0) {
            return CKEM_OK;
        }
    }
    return CKEM_ERROR_RANDOMNESS;
}

CKEM_NOINLINE ckem_status ckem_make_keys(const struct ckem_qcmdpc_set *set, uint8_t *public_key,
                                         uint8_t *secret_key, const ckem_random *random) {
    ckem_limb work[CKEM_INVERSION_LIMBS(CKEM_MAX_R)], *q = work + CKEM_TWICE_LIMBS(set->r);
    uint8_t *h0 = secret_key, *h1 = h0 + 2 * set->d, *sigma = h1 + 2 * set->d;
    ckem_status status = CKEM_ERROR_RANDOMNESS;
    if (draw_invertible(set, h1, work, random) == CKEM_OK &&
        ckem_sample(h0, set->d, set->r, random) == CKEM_OK &&
        random->fill(random->context, sigma, CKEM_SIGMA) == 0) {
        multiply(set, q, work, h0);
        memcpy(public_key, q, CKEM_NIEDERREITER_PUBLIC_KEY_BYTES(set->r));
        status = CKEM_OK;
    } else {
        memset(public_key, 0, CKEM_NIEDERREITER_PUBLIC_KEY_BYTES(set->r));
        ckem_wipe(secret_key, 4u * set->d + CKEM_SIGMA);
    }
    ckem_wipe(work, sizeof work);
    return status;
}

ckem_status ckem_niederreiter_keygen(unsigned r, uint8_t *public_key, uint8_t *secret_key,
                                     const ckem_random *random) {
    const struct ckem_qcmdpc_set *set = ckem_niederreiter_set(r);
    if (!set) {
        return CKEM_ERROR_ARGUMENT;
    }
    ckem_status status = ckem_make_keys(set, public_key, secret_key, random);
    ckem_wipe_stack(CKEM_KEYGEN_STACK);
    return status;
}

#endif
