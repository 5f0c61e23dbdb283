/* What the bare and hybrid schemes share. Positions in an error are below 2r. */
#ifndef CKEM_NIEDERREITER_H
#define CKEM_NIEDERREITER_H

#include "code.h"
#include "codekem/qcmdpc_niederreiter.h"

/* The scheme needs a 32-bit processor, and room for its smaller set. */
#if !defined(__AVR__) && CKEM_MAX_R >= 4801
#define CKEM_NIEDERREITER 1

/* The bytes of σ, and the most bytes of an error's positions. */
#define CKEM_SIGMA 32
#define CKEM_MAX_ERROR CKEM_NIEDERREITER_ERROR_BYTES(CKEM_MAX_R)

/* The workspaces of ckem_public_syndrome and ckem_find_error. */
#define CKEM_PIECE 156
#define CKEM_SYNDROME_LIMBS (CKEM_TWICE_LIMBS(CKEM_MAX_R) + CKEM_PIECE)
#define CKEM_FINDING_LIMBS (CKEM_TWICE_LIMBS(CKEM_MAX_R) + CKEM_MAX_LIMBS)

/* Each public function leaves the work to functions with their own frames. These wipe their
 * buffers, but not what the compiler spills, so it then wipes this many bytes of stack. The depths
 * are those of GCC 12 at -O2. */
#define CKEM_ELEMENTS(count) ((count)*CKEM_MAX_LIMBS * sizeof(ckem_limb))
#define CKEM_ENCRYPTION_STACK (CKEM_ELEMENTS(2) + 1400)
#ifdef CKEM_SMALL
#define CKEM_KEYGEN_STACK (CKEM_ELEMENTS(3) + 280)
#define CKEM_DECRYPTION_STACK (CKEM_ELEMENTS(3) + 276)
#else
#define CKEM_KEYGEN_STACK (CKEM_ELEMENTS(6) + 1800)
#define CKEM_DECRYPTION_STACK (CKEM_ELEMENTS(6) + CKEM_MAX_COUNT * 32 + 640)
#endif

/* The set with this r, or NULL. */
const struct ckem_qcmdpc_set *ckem_niederreiter_set(unsigned r);

/* Key generation, for any set with a prime r. It leaves the stack for the caller to wipe. */
ckem_status ckem_make_keys(const struct ckem_qcmdpc_set *set, uint8_t *public_key,
                           uint8_t *secret_key, const ckem_random *random);

/* Whether the bits from r on are zeros in the last byte of a public key or a syndrome. */
static inline int ckem_is_element(uint16_t r, const uint8_t *bytes) {
    return bytes[r / 8] >> r % 8 == 0;
}

/* s' = e0 * q + e1, from the error's positions. */
void ckem_public_syndrome(const struct ckem_qcmdpc_set *set, uint8_t *syndrome,
                          const uint8_t *error, const uint8_t *public_key, ckem_limb *work);

/* Leaves h1 * s' after the first CKEM_TWICE_LIMBS(r) limbs of `work`. */
void ckem_private_syndrome(const struct ckem_qcmdpc_set *set, const uint8_t *syndrome,
                           const uint8_t *secret_key, ckem_limb *work);

/* Moves the second element in `work` down, to follow the first from bit r on. */
void ckem_join_blocks(uint16_t r, ckem_limb *work);

/* Decodes s', and leaves the error's 2r bits at the start of `work`. Returns all ones if it found
 * one of weight t, and else zero. It is inline because CKEM_SMALL has no room for another frame. */
static inline ckem_limb ckem_find_error(const struct ckem_qcmdpc_set *set, const uint8_t *syndrome,
                                        const uint8_t *secret_key, ckem_limb *work) {
    ckem_limb *const error[2] = {work, work + CKEM_LIMBS(set->r)};
    ckem_private_syndrome(set, syndrome, secret_key, work);
    ckem_limb found = ckem_decode(set, error, work + CKEM_TWICE_LIMBS(set->r), secret_key);
    ckem_join_blocks(set->r, work);
    return found & (0u - (ckem_limb)ckem_is_element(set->r, syndrome));
}

#endif
#endif
