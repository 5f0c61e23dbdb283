/* HQC-1's two samplers. Each writes a sparse element both as limbs and as a list of positions. */
#ifndef CKEM_HQC_SAMPLE_H
#define CKEM_HQC_SAMPLE_H

#include "../symmetric/keccak.h"

#define CKEM_HQC_N 17669
/* The weight of x and y, and that of r1, r2 and e. */
#define CKEM_HQC_W 67
#define CKEM_HQC_W_R 76

/* For keys: uniform, by rejection. */
void ckem_hqc_sample_uniform(uint32_t *element, uint8_t *positions, ckem_keccak *stream);

/* For encryption: in fixed time, since decapsulation repeats it from a secret message. */
void ckem_hqc_sample_fixed_time(uint32_t *element, uint8_t *positions, ckem_keccak *stream);

#endif
