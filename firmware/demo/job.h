/* A job runs one operation of a scheme, and asks the host for its bytes as it needs them.
 *
 * An operation keeps all that it has on the stack, which is wiped when it returns. Each function
 * here gives false if the job is over, and the operation must then return.
 */
#ifndef JOB_H
#define JOB_H

#include "codekem/common.h"
#include "link.h"

typedef struct {
    const char *name;
    /* Which set of its family it is. */
    unsigned set;
    /* NULL where it lacks one. `len` is the length of the whole input. */
    void (*operations[OPERATIONS])(unsigned set, uint32_t len);
} scheme;

/* What this image offers. */
extern const scheme schemes[];
extern const uint8_t scheme_count;

/* The job's source of randomness. */
extern const ckem_random job_random;

bool job_read(uint8_t *bytes, size_t len);
bool job_write(const uint8_t *bytes, size_t len);

/* Each ends the job with an error, unless all is well. */
bool job_check(ckem_status status);
bool job_check_length(bool is_right);
bool job_check_room(uint32_t len, uint32_t most);

/* Serves a request to START. Gives the next request, which may have cut the job short. */
request job_run(request start);

#endif
