/* An ATmega1284P at 20 MHz, on USART0. It is the chip that simavr runs. */
#include "../board.h"
#include <avr/interrupt.h>
#include <avr/sleep.h>

#define F_CPU 20000000
#define BAUD 115200
#include <util/setbaud.h>

const char board_name[] = "ATmega1284P";
const ckem_random board_random = {NULL, NULL};

void board_start(void) {
    UCSR0A = USE_2X << U2X0;
    UBRR0 = UBRR_VALUE;
    UCSR0B = _BV(RXEN0) | _BV(TXEN0);
    sleep_enable();
}

bool board_receive(uint8_t *byte) {
    if (bit_is_clear(UCSR0A, RXC0)) {
        return false;
    }
    *byte = UDR0;
    return true;
}

bool board_send(uint8_t byte) {
    if (bit_is_clear(UCSR0A, UDRE0)) {
        return false;
    }
    UDR0 = byte;
    return true;
}

/* It only wakes the processor. */
ISR(USART0_RX_vect) {
    UCSR0B &= (uint8_t)~_BV(RXCIE0);
}

void board_wait(void) {
    UCSR0B |= _BV(RXCIE0);
    if (bit_is_clear(UCSR0A, RXC0)) {
        /* No interrupt can come between the first two. */
        __asm__ volatile("sei\n sleep\n cli" ::: "memory");
    }
    UCSR0B &= (uint8_t)~_BV(RXCIE0);
}
