/* Requests and replies, as frames on the board's serial line. */
#ifndef LINK_H
#define LINK_H

#include "protocol.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint8_t code;
    /* Whether its number is one more than that of the request before. */
    bool is_next;
    size_t len;
    const uint8_t *payload;
} request;

/* Waits for a new request. Bad frames and repeated requests are answered on the way. */
request link_receive(void);

/* Answers the last request, and erases it and the reply before. */
void link_reply(uint8_t code, const void *payload, size_t len);

#endif
