/* What the demo needs of a board. The serial line is 115,200 baud, 8 bits, no parity, 1 stop. */
#ifndef BOARD_H
#define BOARD_H

#include "codekem/common.h"
#include <stdbool.h>

extern const char board_name[];

/* The board's source of randomness. `fill` is NULL if it has none. */
extern const ckem_random board_random;

void board_start(void);

/* Each moves a byte if it can at once, and says whether it did. */
bool board_receive(uint8_t *byte);
bool board_send(uint8_t byte);

/* May sleep until a byte arrives. */
void board_wait(void);

/* Writes zeros over all the stack below the caller's. */
void board_wipe_stack(void);

#endif
