/* The numbers of the serial protocol, which docs/reference/protocol.md defines. */
#ifndef PROTOCOL_H
#define PROTOCOL_H

#define PROTOCOL_VERSION 1

#ifdef __AVR__
#define MAX_PAYLOAD 64
#else
#define MAX_PAYLOAD 1024
#endif

enum request_code { IDENTIFY = 0x01, DESCRIBE, WIPE, START, INPUT, RANDOM, NEXT };

enum reply_code {
    DONE = 0x80,
    WANT_INPUT,
    WANT_RANDOM,
    OUTPUT,

    ERROR_DAMAGED = 0x90,
    ERROR_OVERSIZED,
    ERROR_UNKNOWN,
    ERROR_LENGTH,
    ERROR_ORDER,
    ERROR_UNSUPPORTED,
    ERROR_TOO_LONG,
    ERROR_KEY,
    ERROR_DECRYPT,
    ERROR_RANDOMNESS,
    ERROR_INTERNAL
};

enum operation { KEYGEN, ENCRYPT, DECRYPT, ENCAP, DECAP, OPERATIONS };

/* In an identity, that the device has a generator. In a job, that the host stands in for it. */
#define RANDOM_FLAG 1

#endif
