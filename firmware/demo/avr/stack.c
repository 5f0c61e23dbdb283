#include "../board.h"
#include <avr/io.h>

/* The linker's name for the end of static data. */
extern uint8_t __heap_start;

void board_wipe_stack(void) {
    volatile uint8_t *const top = (uint8_t *)SP;
    for (volatile uint8_t *byte = &__heap_start; byte <= top; byte++) {
        *byte = 0;
    }
}
