#include "karatsuba.h"

/* sum = the first `low` limbs of a + its next `high`, which are as many or one fewer. */
static void add_halves(ckem_limb *sum, const ckem_limb *a, size_t low, size_t high) {
    sum[low - 1] = a[low - 1];
    ckem_add(sum, a, a + low, high);
}

void ckem_karatsuba(ckem_limb *product, const ckem_limb *a, const ckem_limb *b, size_t n,
                    ckem_limb *scratch) {
    if (n <= CKEM_BASE_LIMBS) {
        ckem_base_product(product, a, b, n, scratch);
        return;
    }
    const size_t high = n / 2, low = n - high;
    ckem_limb *middle = scratch, *deeper = scratch + 2 * low;
    /* The product's place is free until the middle term is made. */
    add_halves(product, a, low, high);
    add_halves(product + low, b, low, high);
    ckem_karatsuba(middle, product, product + low, low, deeper);
    ckem_karatsuba(product, a, b, low, deeper);
    ckem_karatsuba(product + 2 * low, a + low, b + low, high, deeper);

    /* The outer terms fill four quarters. The inner two both need their own sum, so make it once.
     */
    ckem_limb *second = product + low, *third = second + low;
    ckem_add(third, third, second, low);
    ckem_add(second, third, product, low);
    ckem_add(third, third, third + low, 2 * high - low);
    ckem_add(second, second, middle, 2 * low);
}
