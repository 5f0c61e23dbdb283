/* The demo's board as a process, whose serial line comes in batches on the standard streams.
 *
 * In: a length of four bytes, then that many bytes from the line. Out, once the demo has taken them
 * all and is idle: the same for what it sent, then a counter for each group of basic blocks. */
#include "../../../firmware/demo/m4/stm32f4.h"
#include "../../../firmware/src/ring/ring.h"
#include <stdio.h>
#include <stdlib.h>

#define ROOM (1 << 24)
#define COUNTERS 4096
/* These lengths plant a fault in a call of the library, to show that the sanitizers watch it. */
#define OVERRUN 0xffffffffu
#define MISALIGNED 0xfffffffeu

const char board_name[] = "a process";
const ckem_random board_random = {NULL, NULL};
const ckem_engines *const board_engines = NULL;

static uint8_t in[ROOM], out[ROOM], counters[COUNTERS];
static uint32_t in_len, in_used, out_len, calls;

/* The compiler calls this in each basic block of the files that are built for coverage. */
__attribute__((no_sanitize("address", "undefined"))) void __sanitizer_cov_trace_pc(void) {
    uint8_t *counter = &counters[(uintptr_t)__builtin_return_address(0) / 5 % COUNTERS];
    *counter += *counter < 255;
}

void board_start(void) {
    if (fread(&in_len, sizeof in_len, 1, stdin) != 1) {
        _Exit(0);
    }
    if (in_len == OVERRUN || in_len == MISALIGNED) {
        uint8_t *bytes = calloc(in_len == OVERRUN ? 4 : 16, 1);
        _Exit(ckem_ring_weight(64, (const ckem_limb *)(void *)(bytes + (in_len == MISALIGNED))));
    }
    if (in_len > ROOM || fread(in, 1, in_len, stdin) != in_len) {
        abort();
    }
    in_used = out_len = calls = 0;
    memset(counters, 0, sizeof counters);
}

/* Now and then the line is not ready, as a real one is not. */
bool board_receive(uint8_t *byte) {
    if (++calls % 7 == 0 || in_used == in_len) {
        return false;
    }
    *byte = in[in_used++];
    return true;
}

bool board_send(uint8_t byte) {
    if (++calls % 7 == 0) {
        return false;
    }
    out[out_len++] = byte;
    return true;
}

void board_wait(void) {
    if (in_used == in_len) {
        fwrite(&out_len, sizeof out_len, 1, stdout);
        fwrite(out, 1, out_len, stdout);
        fwrite(counters, 1, sizeof counters, stdout);
        fflush(stdout);
        board_start();
    }
}

/* The stack is the sanitizer's here. */
void board_wipe_stack(void) {
}
