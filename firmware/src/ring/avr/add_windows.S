/* The inner loop of the sparse product: 20 bytes of the sum stay in r2 to r21. */
#include "../../target.h"

#if defined(CKEM_AVR) && !defined(CKEM_SMALL)
#include "kernels.h"

#define multiplier r24
#define left r25

function ckem_avr_add_windows
    movw XL, r24
    movw YL, r20
    .set i, 0
    .rept SUM_WIDTH
        ld 2 + i, X+
        .set i, i + 1
    .endr

    ldi left, WEIGHT
1:  next_window multiplier
    .set i, 0
    .rept SUM_WIDTH + 1
        ld r0, Z+
        mul r0, multiplier
        .if i > 0
            eor 1 + i, r0
        .endif
        .if i < SUM_WIDTH
            eor 2 + i, r1
        .endif
        .set i, i + 1
    .endr
    dec left
    breq 2f
    rjmp 1b

2:  .set i, SUM_WIDTH
    .rept SUM_WIDTH
        st -X, 1 + i
        .set i, i - 1
    .endr
    return

#endif
