/* A hint to the compiler. */
#ifndef CKEM_UNROLL_H
#define CKEM_UNROLL_H

/* Before a short loop whose indices should become constants. */
#if defined(__GNUC__) && __GNUC__ >= 8
#define CKEM_UNROLL _Pragma("GCC unroll 32")
#else
#define CKEM_UNROLL
#endif

#endif
