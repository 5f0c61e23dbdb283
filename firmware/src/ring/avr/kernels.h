/* What the C and the assembly for AVR share. They serve r = 4800 and blocks of weight 45 alone.
 *
 * AVR shifts one bit at a time, so bits at a secret offset are read by multiplying their bytes by a
 * power of two: each result is the high byte of one product and the low byte of the next.
 */
#ifndef CKEM_AVR_KERNELS_H
#define CKEM_AVR_KERNELS_H

#define RING_BITS 4800
#define RING_BYTES 600
#define WEIGHT 45

/* The bytes that a call of ckem_avr_add_windows adds, and that one of ckem_avr_count judges. */
#define SUM_WIDTH 20
#ifdef CKEM_SMALL
#define COUNT_WIDTH 2
#else
#define COUNT_WIDTH 4
#endif

#ifdef __ASSEMBLER__
/* clang-format off */

#define XL r26
#define XH r27
#define YL r28
#define YH r29
#define ZL r30
#define ZH r31

.macro entry_point name
    .section .text.\name, "ax", @progbits
    .global \name
    .type \name, @function
\name:
.endm

/* Starts a function that may use every register, and ends in `return`. */
.macro function name
    entry_point \name
    .irp i, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 28, 29
        push \i
    .endr
.endm

.macro return
    .irp i, 29, 28, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop \i
    .endr
    clr r1
    ret
.endm

/* Loads Z and a multiplier from the window at Y, for the bytes at r23:r22, and steps Y. */
.macro next_window multiplier
    ld ZL, Y+
    ld ZH, Y+
    ld \multiplier, Y+
    add ZL, r22
    adc ZH, r23
.endm

/* clang-format on */
#else

#include "../ring.h"

#if CKEM_MAX_R != RING_BITS
#error "the AVR kernels are for r = 4800 alone: any other r needs CKEM_PLAIN_C"
#endif

/* Where a string of bits starts: what `multiplier` shifts out of the byte at `offset`. */
typedef struct {
    uint16_t offset;
    uint8_t multiplier;
} window;

/* Adds to `sum` the first SUM_WIDTH bytes of each of WEIGHT windows of `bytes`. */
void ckem_avr_add_windows(uint8_t *sum, const uint8_t *bytes, const window *windows);

/* The scratch of ckem_avr_count. Its first COUNT_WIDTH bytes get a one wherever `threshold` or
 * more of WEIGHT windows have one. The threshold is from 1 to 64. */
typedef uint8_t carries[12 * COUNT_WIDTH];

#ifdef CKEM_SMALL
/* The windows start at the bits before + 1 + position of the element that ends at `end`. */
void ckem_avr_count(carries out, uint16_t before, const uint8_t *positions, uint8_t threshold,
                    const uint8_t *end);
#else
void ckem_avr_count(carries out, const uint8_t *bytes, const window *windows, uint8_t threshold);
#endif

#endif
#endif
