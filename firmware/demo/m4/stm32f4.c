/* Start-up and USART1. Interrupts stay masked: a pending one only ends a sleep. */
#include "stm32f4.h"

#define USART_SR REGISTER(0x40011000)
#define USART_DR REGISTER(0x40011004)
#define USART_BRR REGISTER(0x40011008)
#define USART_CR1 REGISTER(0x4001100c)
enum { RXNE = BIT(5), TXE = BIT(7) };
enum { RE = BIT(2), TE = BIT(3), RXNEIE = BIT(5), UE = BIT(13) };

#define NVIC_ISER1 REGISTER(0xe000e104)
#define NVIC_ICPR1 REGISTER(0xe000e284)
enum { USART_INTERRUPT = BIT(37 - 32) };

/* From the linker script. */
extern uint32_t data_image[], data_start[], data_end[], bss_end[], stack_top[];

int main(void);

void reset(void) {
    __asm__ volatile("cpsid i");
    const uint32_t *image = data_image;
    for (volatile uint32_t *word = data_start; word < bss_end; word++) {
        *word = word < data_end ? *image++ : 0;
    }
    main();
}

void board_wipe_stack(void) {
    uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    for (volatile uint32_t *word = bss_end; word < top; word++) {
        *word = 0;
    }
}

static void fault(void) {
    for (;;) {
    }
}

static const struct {
    uint32_t *stack;
    void (*reset)(void), (*nmi)(void), (*hard_fault)(void);
} vectors __attribute__((section(".vectors"), used)) = {stack_top, reset, fault, fault};

void usart_start(uint32_t hertz) {
    USART_BRR = (hertz + 115200 / 2) / 115200;
    USART_CR1 = UE | RXNEIE | TE | RE;
    NVIC_ISER1 = USART_INTERRUPT;
}

/* Reading the status and then the data also clears an overrun. */
bool board_receive(uint8_t *byte) {
    if (!(USART_SR & RXNE)) {
        return false;
    }
    *byte = (uint8_t)USART_DR;
    return true;
}

bool board_send(uint8_t byte) {
    if (!(USART_SR & TXE)) {
        return false;
    }
    USART_DR = byte;
    return true;
}

void board_wait(void) {
    NVIC_ICPR1 = USART_INTERRUPT;
    if (!(USART_SR & RXNE)) {
        __asm__ volatile("dsb\n wfi" ::: "memory");
    }
}
