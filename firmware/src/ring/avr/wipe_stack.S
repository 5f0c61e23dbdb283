/* ckem_wipe_stack. Pushing and popping is safe from interrupts, and the same on every AVR. */
#include "../../target.h"

#ifdef CKEM_AVR
#include "kernels.h"

.macro repeat instruction:vararg
    movw ZL, r24
    rjmp 2f
1:  \instruction
2:  sbiw ZL, 1
    brcc 1b
.endm

entry_point ckem_wipe_stack
    repeat push r1
    repeat pop r0
    ret

#endif
