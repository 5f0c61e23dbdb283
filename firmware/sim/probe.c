/* What the checks link beside the library: a source of randomness, and leaks to be found. */
#include "codekem/common.h"
#include <string.h>

/* The caller fills this in. */
typedef struct {
    const uint8_t *next;
    size_t left;
} pool;

int probe_fill(void *context, uint8_t *out, size_t len) {
    pool *bytes = context;
    if (len > bytes->left) {
        return 1;
    }
    for (bytes->left -= len; len > 0; len--) {
        *out++ = *bytes->next++;
    }
    return 0;
}

int probe_branches(const uint8_t *secret) {
    volatile int steps = 0;
    while (steps < *secret) {
        steps++;
    }
    return 0;
}

int probe_looks_up(const uint8_t *secret) {
    static const uint8_t table[4] = {3, 1, 4, 1};
    return table[*secret % 4];
}

int probe_divides(const uint8_t *secret) {
    return 1000 / (*secret + 1);
}

int probe_leaves_a_copy(const uint8_t *secret) {
    volatile uint8_t copy[100];
    copy[0] = *secret;
    return copy[0];
}
