/* A simulated processor that runs one function at a time. main.c serves it to the checks. */
#ifndef SIMULATOR_H
#define SIMULATOR_H

#include <stddef.h>
#include <stdint.h>

#define MAX_ARGUMENTS 9
#define MAX_CYCLES 2000000000u

typedef struct {
    uint64_t cycles;
    /* A digest of the jumps taken, the flash addresses read and the operands of divisions. */
    uint64_t trace;
    /* The most bytes of stack in use, the return address included. */
    uint32_t stack;
    uint32_t result;
} run;

void start(void);

/* The `len` bytes at an address as the linker writes it, or NULL if they do not all exist. */
uint8_t *memory(uint32_t address, size_t len);

/* Returns NULL, or why the function did not return as it should. */
const char *call(uint32_t function, const uint32_t arguments[MAX_ARGUMENTS], run *out);

static inline void record(run *so_far, uint32_t event) {
    so_far->trace = (so_far->trace ^ event) * 0x100000001b3u;
    so_far->trace ^= so_far->trace >> 32;
}

#endif
