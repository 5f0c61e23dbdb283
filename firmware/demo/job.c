#include "job.h"
#include "board.h"
#include <string.h>

/* Numbers are little-endian on the wire, as they are on every processor that the library has. */

static struct {
    /* 0, or the reply that will end the job. */
    uint8_t error;
    /* With ERROR_TOO_LONG, the most input that would do. */
    uint32_t most;
    /* Whether `last` is not what the job was waiting for. */
    bool is_interrupted;
    request last;
    bool host_is_random;
    /* The host's random bytes come many at a time, since a sampler takes only two. */
    uint8_t pool[64], pool_used, pool_len;
} job;

static bool require(bool condition, uint8_t error) {
    if (!condition && !job.error) {
        job.error = error;
    }
    return !job.error;
}

/* Replies, and waits for the request that lets the job go on. */
static bool exchange(uint8_t code, const void *payload, size_t len, uint8_t awaited) {
    if (job.error) {
        return false;
    }
    link_reply(code, payload, len);
    job.last = link_receive();
    job.is_interrupted = job.last.code != awaited || !job.last.is_next;
    return require(!job.is_interrupted, ERROR_ORDER);
}

bool job_read(uint8_t *bytes, size_t len) {
    for (uint16_t count; len > 0; bytes += count, len -= count) {
        count = (uint16_t)(len < MAX_PAYLOAD ? len : MAX_PAYLOAD);
        if (!exchange(WANT_INPUT, &count, sizeof count, INPUT) ||
            !job_check_length(job.last.len == count)) {
            return false;
        }
        memcpy(bytes, job.last.payload, count);
    }
    return true;
}

bool job_write(const uint8_t *bytes, size_t len) {
    for (size_t count; len > 0; bytes += count, len -= count) {
        count = len < MAX_PAYLOAD ? len : MAX_PAYLOAD;
        if (!exchange(OUTPUT, bytes, count, NEXT) || !job_check_length(job.last.len == 0)) {
            return false;
        }
    }
    return true;
}

static bool refill(void) {
    const uint16_t count = sizeof job.pool;
    if (!exchange(WANT_RANDOM, &count, sizeof count, RANDOM) ||
        !job_check_length(job.last.len <= count) || !require(job.last.len > 0, ERROR_RANDOMNESS)) {
        return false;
    }
    memcpy(job.pool, job.last.payload, job.last.len);
    job.pool_len = (uint8_t)job.last.len;
    job.pool_used = 0;
    return true;
}

static int fill(void *unused, uint8_t *out, size_t len) {
    (void)unused;
    if (!job.host_is_random) {
        return board_random.fill ? board_random.fill(board_random.context, out, len) : 1;
    }
    for (; len > 0; len--) {
        if (job.pool_used == job.pool_len && !refill()) {
            return 1;
        }
        *out++ = job.pool[job.pool_used++];
    }
    return 0;
}

const ckem_random job_random = {fill, NULL};

bool job_check(ckem_status status) {
    return require(status != CKEM_ERROR_RANDOMNESS, ERROR_RANDOMNESS) &&
           require(status != CKEM_ERROR_LENGTH, ERROR_LENGTH) &&
           require(status != CKEM_ERROR_KEY, ERROR_KEY) &&
           require(status != CKEM_ERROR_DECRYPT, ERROR_DECRYPT) &&
           require(status == CKEM_OK, ERROR_INTERNAL);
}

bool job_check_length(bool is_right) {
    return require(is_right, ERROR_LENGTH);
}

bool job_check_room(uint32_t len, uint32_t most) {
    job.most = most;
    return require(len <= most, ERROR_TOO_LONG);
}

request job_run(request start) {
    uint32_t len;
    if (job_check_length(start.len == 3 + sizeof len)) {
        const uint8_t index = start.payload[0], operation = start.payload[1];
        const uint8_t flags = start.payload[2];
        memcpy(&len, start.payload + 3, sizeof len);
        job.host_is_random = flags & RANDOM_FLAG;
        if (require(index < scheme_count && operation < OPERATIONS && !(flags & ~RANDOM_FLAG) &&
                        schemes[index].operations[operation],
                    ERROR_UNSUPPORTED)) {
            schemes[index].operations[operation](schemes[index].set, len);
        }
    }

    board_wipe_stack();
    const bool is_interrupted = job.is_interrupted;
    const request last = job.last;
    const uint8_t code = job.error ? job.error : DONE;
    const uint32_t most = job.most;
    memset(&job, 0, sizeof job);
    if (is_interrupted) {
        return last;
    }
    link_reply(code, &most, code == ERROR_TOO_LONG ? sizeof most : 0);
    return link_receive();
}
