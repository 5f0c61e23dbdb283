/* ckem_wipe_stack. Compiled C would first push registers that may hold secrets. */
#include "../../target.h"

#ifdef CKEM_M4

#include "macros.h"

function ckem_wipe_stack
    mov     r12, sp
    lsrs    r0, #4
    movs    r1, #0
    movs    r2, #0
1:  push    {r1, r2}
    push    {r1, r2}
    subs    r0, #1
    bne     1b
    mov     sp, r12
    bx      lr
    .size ckem_wipe_stack, . - ckem_wipe_stack

#endif
