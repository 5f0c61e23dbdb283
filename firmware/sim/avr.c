/* An ATmega1284P in simavr, whose cycle counts are exact. */
#include "simulator.h"
#include <simavr/sim_avr.h>
#include <stdlib.h>

/* Where the linker puts data addresses. */
#define DATA 0x800000u
/* A called function returns to this byte of flash. */
#define RETURN 0x1fff0u

static avr_t *avr;

void start(void) {
    avr = avr_make_mcu_by_name("atmega1284p");
    if (!avr || avr_init(avr) != 0) {
        exit(1);
    }
}

uint8_t *memory(uint32_t address, size_t len) {
    if (address >= DATA) {
        return address - DATA + len <= avr->ramend + 1u ? avr->data + (address - DATA) : NULL;
    }
    return address + len <= RETURN ? avr->flash + address : NULL;
}

static uint16_t stack_pointer(void) {
    return (uint16_t)(avr->data[R_SPL] | avr->data[R_SPH] << 8);
}

/* Whether the next instruction is `out SPH, r`, after which the stack pointer is half written. */
static int writes_stack_high(void) {
    return ((avr->flash[avr->pc] | avr->flash[avr->pc + 1] << 8) & 0xfe0f) == 0xbe0e;
}

const char *call(uint32_t function, const uint32_t arguments[MAX_ARGUMENTS], run *out) {
    uint8_t *data = avr->data, given[32] = {0};
    for (int i = 2; i < 32; i++) {
        int is_argument = 8 <= i && i < 26;
        given[i] = (uint8_t)(is_argument ? arguments[(25 - i) / 2] >> 8 * (i % 2) : 0x40u + i);
    }
    for (int i = 0; i < 32; i++) {
        data[i] = given[i];
    }
    const uint16_t top = avr->ramend;
    data[top] = RETURN / 2 & 0xff;
    data[top - 1] = RETURN / 2 >> 8;
    data[R_SPL] = (uint8_t)(top - 2);
    data[R_SPH] = (uint8_t)((top - 2) >> 8);
    avr->pc = function;
    avr->state = cpu_Running;

    const avr_cycle_count_t first = avr->cycle;
    for (int unsettled = 0; avr->pc != RETURN; out->cycles = avr->cycle - first) {
        const avr_flashaddr_t from = avr->pc;
        /* gcc's prologue writes the low half two instructions later. */
        unsettled = writes_stack_high() ? 2 : unsettled - (unsettled > 0);
        if (avr_run(avr) != cpu_Running || out->cycles > MAX_CYCLES) {
            return "the processor crashed or hung";
        }
        if (avr->pc != from + 2) {
            record(out, avr->pc);
        }
        if (!unsettled && (uint32_t)(top - stack_pointer()) > out->stack) {
            out->stack = top - stack_pointer();
        }
    }
    for (int i = 1; i < 30; i++) {
        if ((i < 18 || i >= 28) && data[i] != given[i]) {
            return "a register was not preserved";
        }
    }
    out->result = (uint32_t)(data[24] | data[25] << 8);
    return stack_pointer() == top ? NULL : "the stack is unbalanced";
}
