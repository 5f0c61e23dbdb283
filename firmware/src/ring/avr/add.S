/* ckem_add, two bytes a round. */
#include "../../target.h"

#ifdef CKEM_AVR
#include "kernels.h"

.macro add_byte
    ld r0, Y+
    ld r18, Z+
    eor r0, r18
    st X+, r0
.endm

entry_point ckem_add
    movw XL, r24
    movw ZL, r20
    movw r20, YL
    movw YL, r22
    /* An odd length starts in the middle of a round. */
    movw r24, r18
    lsr r25
    ror r24
    brcs 2f
    rjmp 3f
1:  add_byte
2:  add_byte
3:  sbiw r24, 1
    brcc 1b
    movw YL, r20
    ret

#endif
