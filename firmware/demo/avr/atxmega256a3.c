/* An ATxmega256A3 on its own 32 MHz oscillator. USARTC0 receives on PC2 and sends on PC3. */
#include "../board.h"
#include <avr/io.h>

const char board_name[] = "ATxmega256A3";
const ckem_random board_random = {NULL, NULL};

void board_start(void) {
    const uint8_t ready = OSC_RC32MRDY_bm | OSC_RC32KRDY_bm;
    OSC.CTRL |= OSC_RC32MEN_bm | OSC_RC32KEN_bm;
    while ((OSC.STATUS & ready) != ready) {
    }
    /* The slow oscillator keeps the fast ones true enough for the baud rate. */
    DFLLRC2M.CTRL = DFLL_ENABLE_bm;
    DFLLRC32M.CTRL = DFLL_ENABLE_bm;
    _PROTECTED_WRITE(CLK.CTRL, CLK_SCLKSEL_RC32M_gc);

    PORTC.OUTSET = PIN3_bm;
    PORTC.DIRSET = PIN3_bm;
    /* 32 MHz / (16 (131 / 8 + 1)) is 115,108 baud. The scale, -3, is in four bits. */
    USARTC0.BAUDCTRLB = 13 << USART_BSCALE_gp;
    USARTC0.BAUDCTRLA = 131;
    USARTC0.CTRLC = USART_CHSIZE_8BIT_gc;
    USARTC0.CTRLB = USART_RXEN_bm | USART_TXEN_bm;
}

bool board_receive(uint8_t *byte) {
    if (!(USARTC0.STATUS & USART_RXCIF_bm)) {
        return false;
    }
    *byte = USARTC0.DATA;
    return true;
}

bool board_send(uint8_t byte) {
    if (!(USARTC0.STATUS & USART_DREIF_bm)) {
        return false;
    }
    USARTC0.DATA = byte;
    return true;
}

void board_wait(void) {
}
