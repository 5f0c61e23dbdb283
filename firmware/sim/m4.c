/* A Cortex-M4 in Unicorn, with the memory of an STM32F417 and a model of its cycles.
 *
 * The model takes the instruction timings of Arm's reference manual at zero wait states. A taken
 * branch refills the pipeline in two cycles, IT is never folded, and a division takes its longest.
 */
#include "simulator.h"
#include <capstone/capstone.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unicorn/unicorn.h>

#define FLASH 0x08000000u
#define RAM 0x20000000u
#define RETURN (FLASH + sizeof flash - 16)
#define REFILL 2

static uint8_t flash[1 << 20] __attribute__((aligned(4096)));
static uint8_t ram[128 << 10] __attribute__((aligned(4096)));

typedef struct {
    uint8_t size, cycles;
    bool is_load, is_store, may_jump, moves_stack;
    /* As capstone numbers them: what a single load writes, what an address is made of, and a
     * division's operands. */
    uint8_t loaded, base, index, dividend, divisor;
} instruction;

static instruction decoded[sizeof flash / 2];
static uc_engine *uc;
static csh disassembler;
static run *now;
static const instruction *previous;
static uint32_t expected;

static void classify(const cs_insn *found, instruction *it) {
    const cs_arm *arm = &found->detail->arm;
    const cs_arm_op *operands = arm->operands;
    int listed = arm->op_count;
    it->size = (uint8_t)found->size;
    it->cycles = 1;
    for (int i = 0; i < arm->op_count; i++) {
        if (operands[i].type == ARM_OP_MEM) {
            it->base = (uint8_t)operands[i].mem.base;
            it->index = (uint8_t)operands[i].mem.index;
        }
        it->may_jump |= operands[i].type == ARM_OP_REG && operands[i].reg == ARM_REG_PC;
        it->moves_stack |= operands[i].type == ARM_OP_REG && operands[i].reg == ARM_REG_SP;
    }
    it->moves_stack |= arm->writeback && it->base == ARM_REG_SP;

    switch (found->id) {
    case ARM_INS_LDR:
    case ARM_INS_LDRB:
    case ARM_INS_LDRH:
    case ARM_INS_LDRSB:
    case ARM_INS_LDRSH:
        it->is_load = true;
        it->loaded = (uint8_t)operands[0].reg;
        it->cycles = 2;
        break;
    case ARM_INS_STR:
    case ARM_INS_STRB:
    case ARM_INS_STRH:
        /* With an immediate offset, the write goes on behind the next instruction. */
        it->is_store = true;
        it->cycles = it->index ? 2 : 1;
        break;
    case ARM_INS_LDRD:
    case ARM_INS_STRD:
        it->cycles = 3;
        break;
    case ARM_INS_LDM:
    case ARM_INS_LDMDB:
    case ARM_INS_STM:
    case ARM_INS_STMDB:
        it->cycles = (uint8_t)listed;
        break;
    case ARM_INS_PUSH:
    case ARM_INS_POP:
        it->cycles = (uint8_t)(1 + listed);
        it->moves_stack = true;
        break;
    case ARM_INS_TBB:
    case ARM_INS_TBH:
        it->cycles = 2;
        it->may_jump = true;
        break;
    case ARM_INS_B:
    case ARM_INS_BL:
    case ARM_INS_BX:
    case ARM_INS_BLX:
    case ARM_INS_CBZ:
    case ARM_INS_CBNZ:
        it->may_jump = true;
        break;
    case ARM_INS_UDIV:
    case ARM_INS_SDIV:
        it->cycles = 12;
        it->dividend = (uint8_t)operands[listed - 2].reg;
        it->divisor = (uint8_t)operands[listed - 1].reg;
        break;
    default:
        break;
    }
}

static const instruction *instruction_at(uint32_t address) {
    instruction *it = &decoded[(address - FLASH) / 2];
    cs_insn *found;
    if (it->size == 0) {
        if (cs_disasm(disassembler, flash + (address - FLASH), 4, address, 1, &found) != 1) {
            abort();
        }
        classify(found, it);
        cs_free(found, 1);
    }
    return it;
}

static uint32_t read_register(int id) {
    uint32_t value;
    uc_reg_read(uc, id, &value);
    return value;
}

static uint32_t operand(uint8_t reg) {
    return read_register(reg == ARM_REG_LR ? UC_ARM_REG_LR : UC_ARM_REG_R0 + (reg - ARM_REG_R0));
}

/* Accounts for how the processor came to `address` from the previous instruction. */
static void arrive(uint32_t address) {
    if (address != expected && previous->may_jump) {
        now->cycles += REFILL;
        record(now, address);
        expected = address;
    }
    /* Unicorn does not report the instructions that an IT block skips. */
    for (; expected < address; expected += instruction_at(expected)->size) {
        now->cycles++;
    }
    if (previous->moves_stack) {
        uint32_t depth = RAM + sizeof ram - read_register(UC_ARM_REG_SP);
        now->stack = depth > now->stack ? depth : now->stack;
    }
}

static void on_instruction(uc_engine *engine, uint64_t address, uint32_t size, void *unused) {
    (void)size, (void)unused;
    const instruction *it = instruction_at((uint32_t)address);
    arrive((uint32_t)address);
    /* A load or store overlaps the load before it, unless that gives it its address. */
    bool overlaps = previous->is_load && (it->is_load || it->is_store) && it->cycles == 2 &&
                    previous->loaded != it->base && previous->loaded != it->index;
    now->cycles += it->cycles - overlaps;
    if (it->divisor) {
        record(now, operand(it->dividend));
        record(now, operand(it->divisor));
    }
    if (now->cycles > MAX_CYCLES) {
        uc_emu_stop(engine);
    }
    previous = it;
    expected = (uint32_t)address + it->size;
}

static bool misaligned_multiple;

static void on_access(uc_engine *engine, uc_mem_type type, uint64_t address, int size,
                      int64_t value, void *unused) {
    (void)engine, (void)type, (void)value, (void)unused;
    if (address < RAM) {
        record(now, (uint32_t)address);
    }
    /* The bus splits an unaligned access, and only single loads and stores may make one. */
    if (address % (size > 4 ? 4 : size) != 0) {
        now->cycles += size == 4 && address % 2 != 0 ? 2 : 1;
        misaligned_multiple |= !previous->is_load && !previous->is_store;
    }
}

void start(void) {
    uc_hook hook;
    if (cs_open(CS_ARCH_ARM, CS_MODE_THUMB | CS_MODE_MCLASS, &disassembler) ||
        cs_option(disassembler, CS_OPT_DETAIL, CS_OPT_ON) ||
        uc_open(UC_ARCH_ARM, UC_MODE_THUMB | UC_MODE_MCLASS, &uc) ||
        uc_ctl_set_cpu_model(uc, UC_CPU_ARM_CORTEX_M4) ||
        uc_mem_map_ptr(uc, FLASH, sizeof flash, UC_PROT_READ | UC_PROT_EXEC, flash) ||
        uc_mem_map_ptr(uc, RAM, sizeof ram, UC_PROT_READ | UC_PROT_WRITE, ram) ||
        uc_hook_add(uc, &hook, UC_HOOK_CODE, on_instruction, NULL, 1, 0) ||
        uc_hook_add(uc, &hook, UC_HOOK_MEM_READ | UC_HOOK_MEM_WRITE, on_access, NULL, 1, 0)) {
        exit(1);
    }
}

uint8_t *memory(uint32_t address, size_t len) {
    if (address >= RAM) {
        return address - RAM + len <= sizeof ram ? ram + (address - RAM) : NULL;
    }
    return address >= FLASH && address + len <= RETURN ? flash + (address - FLASH) : NULL;
}

const char *call(uint32_t function, const uint32_t arguments[MAX_ARGUMENTS], run *out) {
    static const instruction nothing;
    /* The arguments after the fourth are on the stack. */
    const uint32_t stack = RAM + sizeof ram - 24, link = RETURN | 1;
    for (uint32_t i = 0; i < 13; i++) {
        uint32_t value = i < 4 ? arguments[i] : 0x40404040u + i;
        uc_reg_write(uc, UC_ARM_REG_R0 + (int)i, &value);
    }
    uc_mem_write(uc, stack, arguments + 4, 4 * (MAX_ARGUMENTS - 4));
    uc_reg_write(uc, UC_ARM_REG_SP, &stack);
    uc_reg_write(uc, UC_ARM_REG_LR, &link);

    now = out;
    previous = &nothing;
    expected = function & ~1u;
    uc_err fault = uc_emu_start(uc, function | 1, RETURN, 0, 0);
    if (fault || read_register(UC_ARM_REG_PC) != RETURN) {
        return fault ? uc_strerror(fault) : "the processor hung";
    }
    arrive(RETURN);
    for (uint32_t i = 4; i < 12; i++) {
        if (read_register(UC_ARM_REG_R0 + (int)i) != 0x40404040u + i) {
            return "a register was not preserved";
        }
    }
    out->result = read_register(UC_ARM_REG_R0);
    if (misaligned_multiple) {
        return "a load or store of several words was not aligned";
    }
    return read_register(UC_ARM_REG_SP) == stack ? NULL : "the stack is unbalanced";
}
