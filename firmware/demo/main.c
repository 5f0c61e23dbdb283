/* A demo that offers the library's schemes on a serial line. It keeps nothing between jobs. */
#include "board.h"
#include "job.h"
#include <string.h>

#ifdef CKEM_SMALL
#define MEMORY "small"
#else
#define MEMORY "fast"
#endif

#ifdef CKEM_PLAIN_C
#define BUILD MEMORY ", plain C"
#else
#define BUILD MEMORY
#endif

/* The room for a description, which every device has. */
#define DESCRIPTION 64

static void identify(void) {
    char payload[DESCRIPTION + 1] = {PROTOCOL_VERSION, MAX_PAYLOAD % 256, MAX_PAYLOAD / 256,
                                     board_random.fill ? RANDOM_FLAG : 0, (char)scheme_count};
    const size_t build_at = 5 + strlen(board_name) + 1;
    strcpy(payload + 5, board_name);
    strcpy(payload + build_at, BUILD);
    link_reply(DONE, payload, build_at + strlen(BUILD));
}

static void describe(const scheme *it) {
    char payload[DESCRIPTION + 1] = {0};
    for (uint8_t operation = 0; operation < OPERATIONS; operation++) {
        payload[0] |= (char)((it->operations[operation] != NULL) << operation);
    }
    strcpy(payload + 2, it->name);
    link_reply(DONE, payload, 2 + strlen(it->name));
}

/* Answers a request that is no part of a job. */
static void answer(request it) {
    if (it.code < IDENTIFY || it.code > NEXT) {
        link_reply(ERROR_UNKNOWN, NULL, 0);
    } else if (it.code > START) {
        link_reply(ERROR_ORDER, NULL, 0);
    } else if (it.len != (it.code == DESCRIBE ? 1u : 0u)) {
        link_reply(ERROR_LENGTH, NULL, 0);
    } else if (it.code == IDENTIFY) {
        identify();
    } else if (it.code == WIPE) {
        board_wipe_stack();
        link_reply(DONE, NULL, 0);
    } else if (it.payload[0] < scheme_count) {
        describe(&schemes[it.payload[0]]);
    } else {
        link_reply(ERROR_UNSUPPORTED, NULL, 0);
    }
}

int main(void) {
    board_start();
    for (request next = link_receive();;) {
        if (next.code == START) {
            next = job_run(next);
        } else {
            answer(next);
            next = link_receive();
        }
    }
}
