/* The ring's kernels on AVR with no large buffer, in VARIABLE TIME. r is 4800 and `count` is 45. */
#include "../../secret.h"

#if defined(CKEM_AVR) && defined(CKEM_SMALL)
#include "kernels.h"

/* Adds the bytes from `a` to `end` times a power of two, and a carry. Gives the next carry. */
static uint8_t add_shifted(uint8_t *sum, const uint8_t *a, const uint8_t *end, uint8_t multiplier,
                           uint8_t carry) {
    while (a != end) {
        uint16_t product = (uint16_t)*a++ * multiplier;
        *sum++ ^= (uint8_t)product ^ carry;
        carry = (uint8_t)(product >> 8);
    }
    return carry;
}

void ckem_ring_add_sparse(uint16_t r, ckem_limb *sum, const ckem_limb *a, const uint8_t *positions,
                          uint8_t count) {
    (void)r;
    for (uint8_t i = 0; i < count; i++) {
        const uint16_t position = ckem_position(positions, i), offset = position / 8;
        const uint8_t multiplier = ckem_bit((uint8_t)position), *cut = a + RING_BYTES - offset;
        uint8_t carry = add_shifted(sum + offset, a, cut, multiplier, 0);
        sum[offset] ^= add_shifted(sum, cut, a + RING_BYTES, multiplier, carry);
    }
}

static void flip(uint8_t *a, uint16_t at) {
    a[at / 8] ^= (uint8_t)(1 << at % 8);
}

static int is_zero(const uint8_t *a) {
    const uint8_t *end = a + RING_BYTES;
    while (a != end && *a == 0) {
        a++;
    }
    return a == end;
}

/* A flip changes the counters after it, so counting starts again from the next bit. */
void ckem_ring_flip_each(uint16_t r, ckem_limb *error, ckem_limb *syndrome,
                         const uint8_t *positions, uint8_t count, uint8_t threshold) {
    (void)r, (void)count;
    carries reached;
    for (uint16_t j = 0; j < RING_BITS;) {
        ckem_avr_count(reached, (j == 0 ? RING_BITS : j) - 1, positions, threshold,
                       syndrome + RING_BYTES);
        uint16_t flips = reached[0] | (uint16_t)reached[1] << 8;
        if (flips == 0) {
            j += 8 * COUNT_WIDTH;
            continue;
        }
        j += (uint16_t)__builtin_ctz(flips);
        if (j >= RING_BITS) {
            break;
        }
        flip(error, j);
        for (uint8_t i = 0; i < WEIGHT; i++) {
            uint16_t check = j + ckem_position(positions, i);
            flip(syndrome, check < RING_BITS ? check : check - RING_BITS);
        }
        if (is_zero(syndrome)) {
            break;
        }
        j++;
    }
    ckem_wipe(reached, sizeof reached);
}

#endif
