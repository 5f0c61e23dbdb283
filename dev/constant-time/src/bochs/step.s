# Entered after each instruction while the trap flag is set, on a stack of its own.
# The registers are laid out as a `Frame`. The common case leaves the vector registers alone.

.macro absorb value
    xor \value, %rax
    imul %rdi, %rax
    rorx $32, %rax, %rax
.endm

.globl step_handler
step_handler:
    .irp register, r15, r14, r13, r12, r11, r10, r9, r8, rdi, rsi, rbp
    push %\register
    .endr
    push 11 * 8 + 24(%rsp)              # The program's stack pointer
    .irp register, rbx, rdx, rcx, rax
    push %\register
    .endr
    incq {STATE} + {INSTRUCTIONS}(%rip)

.Llook_up:
    mov 16 * 8(%rsp), %rcx              # The next instruction's address
    mov %ecx, %edx
    and ${SLOTS} - 1, %edx
    shl $4, %edx
    lea {STATE} + {PLAIN}(%rip), %rsi
    cmp (%rsi, %rdx), %rcx
    jne .Lask_rust

    mov {STATE} + {DIGEST}(%rip), %rax
    movabs $0x9e3779b97f4a7c15, %rdi
    absorb %rcx
    absorb "4 * 8(%rsp)"
    .irp offset, 8, 12
    mov \offset(%rsi, %rdx), %ecx
    absorb "(%rsp, %rcx, 8)"
    .endr
    mov %rax, {STATE} + {DIGEST}(%rip)

.Lresume:
    pop %rax
    pop %rcx
    pop %rdx
    mov 3 * 8(%rsp), %rsi
    mov 4 * 8(%rsp), %rdi
    add $13 * 8, %rsp
    iretq

.Lask_rust:
    mov %rsp, %rbx
    sub ${XSAVE_LEN}, %rsp
    and $-64, %rsp
    .irp word, 0, 1, 2, 3, 4, 5, 6, 7   # The header, most of which XSAVE leaves as it is
    movq $0, 512 + 8 * \word(%rsp)
    .endr
    mov $-1, %eax
    xor %edx, %edx
    xsave (%rsp)
    cld
    mov %rbx, %rdi
    mov %rsp, %rsi
    call {look_closer}
    mov %eax, %ecx
    mov $-1, %eax
    xor %edx, %edx
    xrstor (%rsp)
    mov %rbx, %rsp
    mov 3 * 8(%rsp), %rbx
    .irp number, 8, 9, 10, 11
    mov \number * 8(%rsp), %r\number
    .endr
    test %cl, %cl
    jnz .Llook_up
    jmp .Lresume
