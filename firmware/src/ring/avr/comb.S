/* ckem_base_product: a comb with a window of four bits. The scratch holds the 16 multiples of b,
 * then b times the low nibbles of a, then b times the high ones. */
#include "../../target.h"

#ifdef CKEM_AVR
#include "kernels.h"

/* CKEM_BASE_LIMBS, and the bytes in a multiple. */
#define BASE 20
#define ROW (BASE + 1)

/* Throughout. */
#define TABLE 22
#define left r24
#define n r25

/* While the table is made: a byte of b, 2b, 4b and 8b, and the byte of b before it. */
#define b1 r2
#define b2 r3
#define b4 r4
#define b8 r5
#define before r6
#define entry r7
#define A 8
#define unread r18

/* Stores the entries of four rows from Z on, in Gray code order, and leaves Z at the next four. */
.macro four_rows step=4*ROW
    st Z, entry
    eor entry, b1
    std Z + ROW, entry
    eor entry, b2
    std Z + 3 * ROW, entry
    eor entry, b1
    std Z + 2 * ROW, entry
    subi ZL, lo8(-(\step))
    sbci ZH, hi8(-(\step))
.endm

.macro double to, from
    mov \to, \from
    lsl before
    rol \to
.endm

function ckem_base_product
    push r24
    push r25
    movw A, r22
    movw XL, r20
    movw TABLE, r16
    movw ZL, r16
    mov n, r18

    /* The table, a column at a time. Past its n bytes, b is zero. */
    clr b1
    ldi left, ROW
1:  mov before, b1
    clr b1
    dec unread
    brmi 2f
    ld b1, X+
2:  double b2, b1
    double b4, b2
    double b8, b4
    clr entry
    four_rows
    mov entry, b4
    four_rows
    mov entry, b8
    four_rows
    mov entry, b8
    eor entry, b4
    four_rows 1-12*ROW
    dec left
    brne 1b

    /* The flag T is set in the pass over the high nibbles. */
    movw YL, TABLE
    subi YL, lo8(-16 * ROW)
    sbci YH, hi8(-16 * ROW)
    movw XL, A
    clt
pass:
    clr r2
    clr r3
    .irp i, 4, 6, 8, 10, 12, 14, 16, 18, 20
        movw \i, r2
    .endr
    mov left, n
1:  ld ZL, X+
    brtc 2f
    swap ZL
2:  andi ZL, 15
    ldi ZH, ROW
    mul ZL, ZH
    movw ZL, TABLE
    add ZL, r0
    adc ZH, r1
    /* r2 to r21 are the sum's unfinished bytes. Adding a row moves each down one place. */
    ld r0, Z+
    eor r0, r2
    st Y+, r0
    .set i, 2
    .rept BASE - 1
        ld i, Z+
        eor i, i + 1
        .set i, i + 1
    .endr
    ld i, Z
    dec left
    brne 1b

    .set i, 0
    .rept BASE
        std Y + i, 2 + i
        .set i, i + 1
    .endr
    sub YL, n
    sbc YH, left
    brts 1f
    adiw YL, 2 * BASE
    sub XL, n
    sbc XH, left
    set
    rjmp pass

    /* The product is the low sum + 16 times the high one, two bytes a round. */
1:  sbiw YL, 2 * BASE
    pop XH
    pop XL
    ldi r16, 16
    clr r1
1:  .rept 2
        ldd r3, Y + 2 * BASE
        ld r2, Y+
        eor r2, r1
        mul r3, r16
        eor r2, r0
        st X+, r2
    .endr
    dec n
    brne 1b
    return

#endif
