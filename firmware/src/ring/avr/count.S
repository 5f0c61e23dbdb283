/* Bitsliced counters of unsatisfied checks, in base 4. A digit adds its inputs four at a time, and
 * leaves a carry for each four: 45 windows give 12 carries, those give 3, and those give 1. The
 * counters start from 64 - threshold, so the last carry says which have reached the threshold.
 *
 * The fast build reads its windows from a doubled syndrome. The small build has no room for that,
 * and reads the syndrome in place. */
#include "../../target.h"

#ifdef CKEM_AVR
#include "kernels.h"

/* The first registers of five rows of COUNT_WIDTH: a digit's two planes, and three inputs. */
#define ONES 2
#define TWOS 6
#define A 10
#define B 14
#define C 18

#define multiplier r24
#define left r25

/* One instruction on each byte of two rows. */
.macro rows op, to, from
    .set i, 0
    .rept COUNT_WIDTH
        \op \to + i, \from + i
        .set i, i + 1
    .endr
.endm

/* Adds a and b to a plane. The carry replaces b, and a is lost. */
.macro add_two plane, a, b
    rows eor, \a, \b
    rows eor, \b, \plane
    rows eor, \plane, \a
    rows or, \b, \a
    rows eor, \b, \plane
.endm

/* Adds four rows, which the named macros load, to the digit, and stores the carry at X. */
.macro add_four first, second, third, fourth
    \first A
    \second B
    add_two ONES, A, B
    \third A
    \fourth C
    add_two ONES, A, C
    add_two TWOS, B, C
    .set i, 0
    .rept COUNT_WIDTH
        st X+, C + i
        .set i, i + 1
    .endr
.endm

/* Fills the planes with the two lowest bits of the byte on the stack, and shifts those out. */
.macro start_digit
    pop r0
    .irp plane, ONES, TWOS
        lsr r0
        rows sbc, \plane, \plane
    .endr
    push r0
.endm

/* Starts a digit whose inputs are the `count` carries before X. Its own carries replace them. */
.macro next_digit count
    start_digit
    sbiw XL, \count * COUNT_WIDTH
    movw ZL, XL
.endm

.macro zero row
    rows eor, \row, \row
.endm

.macro carry row
    .set i, 0
    .rept COUNT_WIDTH
        ld \row + i, Z+
        .set i, i + 1
    .endr
.endm

#ifdef CKEM_SMALL

/* Rows of two bytes leave these registers free. */
#define END 4
#define WINDOW 8

.macro window row
    rcall read_window
    movw \row, WINDOW
.endm

/* Multiplies the element's byte at Z, or its first if Z is at its end, and steps Z. */
.macro cyclic_product
    cp ZL, END
    cpc ZH, END + 1
    brlo 9f
    subi ZL, lo8(RING_BYTES)
    sbci ZH, hi8(RING_BYTES)
9:  ld r0, Z+
    mul r0, multiplier
.endm

#else

.macro product offset
    ldd r0, Z + \offset
    mul r0, multiplier
.endm

.macro window row
    next_window multiplier
    product 1
    movw \row, r0
    product 3
    movw \row + 2, r0
    product 0
    or \row, r1
    product 2
    or \row + 1, r0
    or \row + 2, r1
    product 4
    or \row + 3, r0
.endm

#endif

function ckem_avr_count
    movw XL, r24
    movw YL, r20
#ifdef CKEM_SMALL
    movw END, r16
#endif
    ldi r24, 64
    sub r24, r18
    push r24

    start_digit
    ldi left, WEIGHT / 4
1:  add_four window, window, window, window
    dec left
    breq 2f
    rjmp 1b
2:  add_four window, zero, zero, zero

    next_digit 12
    ldi left, 3
1:  add_four carry, carry, carry, carry
    dec left
    breq 2f
    rjmp 1b

2:  next_digit 3
    add_four carry, carry, carry, zero
    pop r0
    return

#ifdef CKEM_SMALL
/* Reads the 16 bits after bit r23:r22 + the position at Y, and steps Y. VARIABLE TIME. */
read_window:
    ld ZL, Y+
    ld ZH, Y+
    add ZL, r22
    adc ZH, r23
    /* The multiplier is 128 >> Z % 8. */
    ldi multiplier, 0x80
    sbrc ZL, 1
    ldi multiplier, 0x20
    sbrc ZL, 0
    lsr multiplier
    sbrc ZL, 2
    swap multiplier
    .rept 3
        lsr ZH
        ror ZL
    .endr
    /* Z is less than two elements from the start, so one wrap brings it inside. */
    add ZL, END
    adc ZH, END + 1
    subi ZL, lo8(RING_BYTES)
    sbci ZH, hi8(RING_BYTES)
    cyclic_product
    mov WINDOW, r1
    cyclic_product
    or WINDOW, r0
    mov WINDOW + 1, r1
    cyclic_product
    or WINDOW + 1, r0
    ret
#endif

#endif
