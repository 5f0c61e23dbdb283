/* What the parts of QC-MDPC McEliece share. */
#ifndef CKEM_MCELIECE_H
#define CKEM_MCELIECE_H

#include "code.h"
#include "codekem/qcmdpc_mceliece.h"

#define R 4800
#define D 45
#define T 84
/* A block of r bits fills whole limbs. */
#define BYTES (R / 8)
#define LIMBS (R / CKEM_LIMB_BITS)

/* A caller's bytes may serve as limbs only where limbs are bytes. Elsewhere they are copied. */
#define BYTES_ARE_LIMBS (CKEM_LIMB_BITS == 8)

/* Functions wipe their buffers, but their callees save registers that may hold secrets. This wipes
 * those, given how deep the callees go on AVR. Plain C has larger frames. */
#ifdef CKEM_AVR
#define WIPE_CALLEES(depth) ckem_wipe_stack(depth)
#else
#define WIPE_CALLEES(depth) ckem_wipe_stack((depth) + 1024)
#endif

#endif
