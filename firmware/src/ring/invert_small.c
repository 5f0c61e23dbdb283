/* Inversion by Euclid's algorithm, in VARIABLE TIME and the room of two elements.
 *
 * The remainders f and g have cofactors with f = u * h and g = v * h. As f shrinks v grows, and
 * their degrees add up to r at most. So one string holds v from bit 0 upwards, and f from bit r + 1
 * downwards. Another holds u and g likewise. */
#include "invert.h"
#include "windows.h"

#if defined(CKEM_SMALL) && !defined(__AVR__)

/* Adds `len` bits from bit `from` of `bits` on to those from bit `to` of `sum` on. */
static void add_bits(ckem_limb *sum, unsigned to, const ckem_limb *bits, unsigned from,
                     unsigned len) {
    const unsigned room = CKEM_LIMB_BITS - to % CKEM_LIMB_BITS, head = len < room ? len : room;
    const ckem_limb ones = (ckem_limb)-1;
    sum += to / CKEM_LIMB_BITS;
    *sum++ ^= (ckem_window(bits, from) & ones >> (CKEM_LIMB_BITS - head)) << to % CKEM_LIMB_BITS;
    from += head;
    len -= head;
    const unsigned whole = len / CKEM_LIMB_BITS;
    ckem_add_window(sum, bits, from, whole);
    len %= CKEM_LIMB_BITS;
    if (len > 0) {
        sum[whole] ^= ckem_window(bits + whole, from) & ones >> (CKEM_LIMB_BITS - len);
    }
}

/* Where a remainder's leading coefficient is, from bit `at` on. For zero, that is past `end`. */
static unsigned leader(const ckem_limb *string, unsigned at, unsigned end) {
    while (at <= end && ckem_bit_of(string, at) == 0) {
        at++;
    }
    return at;
}

void ckem_ring_invert(uint16_t r, ckem_limb *work, const uint8_t *positions, uint8_t count) {
    const unsigned limbs = CKEM_LIMBS(r), end = r + 1u;
    ckem_limb *vf = work + limbs, *ug = vf + limbs + 1;
    memset(work, 0, CKEM_INVERSION_LIMBS(r) * sizeof *work);
    /* v = 1, f = x^r + 1, u = 0 and g = h. */
    vf[0] = 3;
    ckem_flip_bit(vf, end);
    for (unsigned i = 0; i < count; i++) {
        ckem_flip_bit(ug, end - ckem_position(positions, i));
    }

    unsigned f = 1, g = leader(ug, 1, end);
    while (g < end) {
        /* With j = deg f - deg g: f += g * x^j, and u += v * x^j. */
        add_bits(vf, f, ug, g, end + 1 - g);
        add_bits(ug, g - f, vf, 0, f);
        f = leader(vf, f, end);
        if (f > g) {
            ckem_limb *string = vf;
            unsigned at = f;
            vf = ug, f = g;
            ug = string, g = at;
        }
    }
    /* If g is 1, v is the inverse. */
    add_bits(work, 0, vf, 0, f);
}

#endif
