# The machine's ROM, in place of a BIOS and of Linux. The program runs in ring 0, with no interrupts.

.set .LBASE, 0xf0000
.set .LCONSOLE, 0xe9
.set .LCODE_SEGMENT, 8
.set .LTASK_SEGMENT, 24

# The words that the image starts with, and then the ROM's own.
.set .LENTRY, {IMAGE}
.set .LSTACK, {IMAGE} + 8
.set .LFINALIZER, {IMAGE} + 16
.set .LTHREAD, {IMAGE} + 24
.set .LHEAP, {IMAGE} + 32
.set .LSTEP_HANDLER, {IMAGE} + 40

.macro write_msr number
    mov $\number, %ecx
    mov %rax, %rdx
    shr $32, %rdx
    wrmsr
.endm

.macro on_call number, label
    cmp $\number, %eax
    je \label
.endm

.pushsection .rodata.rom, "a"
.balign 16
.globl ROM
ROM:

.code16
.Lreset:
    lgdtl %cs:(.Lsegments_pointer - ROM)
    mov $0x40620, %eax                  # XSAVE, SSE and its exceptions, 64-bit page tables
    mov %eax, %cr4
    mov ${ROOT}, %eax
    mov %eax, %cr3
    mov $0xc0000080, %ecx               # EFER: long mode, and the instruction `syscall`
    mov $0x101, %eax
    xor %edx, %edx
    wrmsr
    mov $0x80000033, %eax               # Paging, the floating-point unit and protected mode
    mov %eax, %cr0
    ljmpl $.LCODE_SEGMENT, $(.LBASE + .Lstart - ROM)

.code64
.Lstart:
    # Bochs 2.7 gives out its blocks of RAM in the order of their first use, but has loaded the
    # image as if they were in the order of their addresses. This makes the two the same.
    mov ${IMAGE}, %eax
1:  mov (%rax), %cl
    add $4096, %rax
    cmp .LHEAP, %rax
    jb 1b

    lidt .Lgates_pointer(%rip)
    mov $.LTASK_SEGMENT, %ax
    ltr %ax
    fninit
    mov $13, %eax                       # Turn on the registers of SSE, AVX and AVX-512, if any
    xor %ecx, %ecx
    cpuid
    and $0xe7, %eax
    xor %ecx, %ecx
    xor %edx, %edx
    xsetbv

    movabs $(.LCODE_SEGMENT << 32), %rax
    write_msr 0xc0000081                # The segment of system calls
    lea .Lsystem_call(%rip), %rax
    write_msr 0xc0000082                # Their address
    mov .LTHREAD, %rax
    write_msr 0xc0000100                # The base of FS

    mov ${START}, %al
    out %al, $.LCONSOLE
    mov .LSTACK, %rsp
    mov .LFINALIZER, %rdx
    jmp *.LENTRY

# Linux's calls, as far as Rust's runtime, its test harness and malloc need them. Each may change
# only rax, rcx and r11, and returns to rcx.
.Lsystem_call:
    on_call 1, .Lwrite
    on_call 9, .Lmmap
    on_call 56, .Lclone
    on_call 228, .Lclock_gettime
    on_call 231, .Lexit_group
    on_call 318, .Lgetrandom
    on_call 0x7ace, .Lset_step_handler
    # poll, mprotect, munmap, brk (for which zero is a refusal), rt_sigaction, sigaltstack and futex
    .irp number, 7, 10, 11, 12, 13, 131, 202
    on_call \number, .Lreturn_zero
    .endr
    mov $-38, %rax                      # ENOSYS
    jmp *%rcx

.Lwrite:
    xor %r11d, %r11d
    jmp 2f
1:  mov (%rsi, %r11), %al
    out %al, $.LCONSOLE
    inc %r11
2:  cmp %rdx, %r11
    jb 1b
    mov %rdx, %rax
    jmp *%rcx

# Memory is never used twice, so it is always zero. malloc recycles what it has.
.Lmmap:
    mov .LHEAP, %rax
    lea 4095(%rax, %rsi), %r11
    and $-4096, %r11
    cmp ${RAM}, %r11
    ja 1f
    mov %r11, .LHEAP
    jmp *%rcx
1:  mov $-12, %rax                      # ENOMEM
    jmp *%rcx

# Told that there are too many threads, the test harness runs each test on the main one.
.Lclone:
    mov $-11, %rax                      # EAGAIN
    jmp *%rcx

.Lclock_gettime:
    movq $0, (%rsi)
    movq $0, 8(%rsi)
    jmp .Lreturn_zero

# The bytes stay as they were, which will do for the keys of hash tables.
.Lgetrandom:
    mov %rsi, %rax
    jmp *%rcx

# A call of our own. While the trap flag is set, the processor interrupts the program after each
# instruction, and enters this address on another stack.
.Lset_step_handler:
    mov %rdi, .LSTEP_HANDLER
.Lreturn_zero:
    xor %eax, %eax
    jmp *%rcx

.Lexit_group:
    mov ${EXITED}, %esi
    jmp .Lend

# Sixteen bytes for each exception. Some push an error code, so the instruction's address is found
# from the top of the stack.
.balign 16
.Lexceptions:
.set .Lnumber, 0
.rept 32
    .if .Lnumber == 1
    jmp *.LSTEP_HANDLER
    .else
    mov $.Lnumber, %esi
    jmp .Lfault
    .endif
    .balign 16
    .set .Lnumber, .Lnumber + 1
.endr

.set .LFAULT_STACK, 0x10000
.set .LSTEP_STACK, 0xa0000

.Lfault:
    mov .LFAULT_STACK - 40, %rdi
.Lend:
    mov ${END}, %al
    out %al, $.LCONSOLE
    .irp word, %rsi, %rdi
    mov \word, %rax
    .rept 8
    out %al, $.LCONSOLE
    shr $8, %rax
    .endr
    .endr
    hlt

.balign 16
.Lgates:
.set .Lnumber, 0
.rept 32
    .word .Lexceptions - ROM + 16 * .Lnumber, .LCODE_SEGMENT
    .if .Lnumber == 1                   # Which of the task's stacks
    .byte 2
    .else
    .byte 1
    .endif
    .byte 0x8e                          # An interrupt gate
    .word .LBASE >> 16
    .quad 0
    .set .Lnumber, .Lnumber + 1
.endr
.Lgates_pointer:
    .word .Lgates_pointer - .Lgates - 1
    .quad .LBASE + .Lgates - ROM

# The task is there for its stacks: the program keeps data just below the top of its own.
.Ltask:
    .skip 36
    .quad .LFAULT_STACK, .LSTEP_STACK
    .skip 52

.balign 8
.Lsegments:
    .quad 0
    .quad 0x00af9b000000ffff            # 64-bit code
    .quad 0x00cf93000000ffff            # Data, which `syscall` takes for the stack
    .word 103, .Ltask - ROM             # The task
    .byte .LBASE >> 16, 0x89, 0, 0
    .quad 0
.Lsegments_pointer:
    .word .Lsegments_pointer - .Lsegments - 1
    .long .LBASE + .Lsegments - ROM

# The processor starts here.
.org ROM + 0xfff0
.code16
    ljmp $(.LBASE >> 4), $(.Lreset - ROM)
.code64
.org ROM + 0x10000
.popsection
