/* A plugin for QEMU that digests where a program runs, and every address that it loads from or
 * stores to. The program must have one thread.
 *
 * The program asks for a report by making the system call REPORT, which Linux does not have, with
 * a file descriptor. The plugin writes the trace there, and starts a new one. */

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { REPORT = 0x7ace };

/* The part of QEMU's interface that we use. Debian ships no header for it. */
enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3 };
typedef void on_system_call(uint64_t, unsigned, int64_t, uint64_t, uint64_t, uint64_t, uint64_t,
                            uint64_t, uint64_t, uint64_t, uint64_t);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, on_system_call *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t, void *));
void qemu_plugin_register_vcpu_tb_exec_cb(void *block, void (*)(unsigned, void *), int, void *);
void qemu_plugin_register_vcpu_mem_cb(void *instruction,
                                      void (*)(unsigned, uint32_t, uint64_t, void *), int, int,
                                      void *);
size_t qemu_plugin_tb_n_insns(const void *block);
uint64_t qemu_plugin_tb_vaddr(const void *block);
void *qemu_plugin_tb_get_insn(const void *block, size_t index);

const int qemu_plugin_version = INTERFACE_VERSION;

static struct {
    uint64_t instructions, digest;
} trace;

/* Each step is a bijection, so a single difference always shows. */
static void absorb(uint64_t value) {
    uint64_t mixed = (trace.digest ^ value) * 0x9e3779b97f4a7c15;
    trace.digest = mixed ^ mixed >> 32;
}

/* A block ends at a branch or before. Its tag is its address, then its length in 16 bits. */
static void enter_block(unsigned, void *tag) {
    trace.instructions += (uintptr_t)tag & 0xffff;
    absorb((uintptr_t)tag);
}

static void access_memory(unsigned, uint32_t, uint64_t address, void *) {
    absorb(address);
}

static void translate(uint64_t, void *block) {
    size_t length = qemu_plugin_tb_n_insns(block);
    uintptr_t tag = qemu_plugin_tb_vaddr(block) << 16 | length;
    qemu_plugin_register_vcpu_tb_exec_cb(block, enter_block, NO_REGISTERS, (void *)tag);
    for (size_t i = 0; i < length; i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), access_memory,
                                         NO_REGISTERS, LOADS_AND_STORES, NULL);
    }
}

static void system_call(uint64_t, unsigned, int64_t number, uint64_t file, uint64_t, uint64_t,
                        uint64_t, uint64_t, uint64_t, uint64_t, uint64_t) {
    if (number == REPORT) {
        if (write((int)file, &trace, sizeof trace) != sizeof trace) {
            abort();
        }
        trace.instructions = trace.digest = 0;
    }
}

int qemu_plugin_install(uint64_t id, const void *, int, char **) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
    qemu_plugin_register_vcpu_syscall_cb(id, system_call);
    return 0;
}
