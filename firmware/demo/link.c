/* A frame is a code, a number, a payload and their CRC-32, between SLIP's delimiters. */
#include "link.h"
#include "board.h"
#include <string.h>

enum { END = 0xc0, ESCAPE = 0xdb, ESCAPED_END = 0xdc, ESCAPED_ESCAPE = 0xdd };
enum { HEADER = 3, OVERHEAD = HEADER + 4 };

#define CRC_START 0xffffffffu
/* The register after any bytes and their checksum. */
#define CRC_RESIDUE 0xdebb20e3u

/* A frame on its way out. Step 0 and step len + 1 are its delimiters. */
typedef struct {
    const uint8_t *bytes;
    size_t len, step;
    bool is_escaping;
} sending;

static uint8_t received[OVERHEAD + MAX_PAYLOAD], reply[OVERHEAD + MAX_PAYLOAD];
static size_t reply_len;
/* Of the last request. None has the code DONE. */
static uint8_t last_code = DONE;
static uint16_t last_number;

static uint8_t complaint_bytes[OVERHEAD];
static sending complaint;

static uint32_t crc_update(uint32_t crc, uint8_t byte) {
    crc ^= byte;
    for (uint8_t bit = 0; bit < 8; bit++) {
        crc = crc >> 1 ^ (0xedb88320u & (0u - (crc & 1)));
    }
    return crc;
}

/* Puts a header and a checksum around the payload that is in `frame`, and gives its length. */
static size_t seal(uint8_t *frame, uint8_t code, uint16_t number, size_t len) {
    frame[0] = code;
    frame[1] = (uint8_t)number;
    frame[2] = (uint8_t)(number >> 8);
    uint32_t crc = CRC_START;
    for (size_t i = 0; i < HEADER + len; i++) {
        crc = crc_update(crc, frame[i]);
    }
    crc = ~crc;
    memcpy(frame + HEADER + len, &crc, sizeof crc);
    return OVERHEAD + len;
}

/* Sends a byte of the frame if the line has room. Gives false once all are sent. */
static bool advance(sending *frame) {
    if (!frame->bytes) {
        return false;
    }
    bool is_last = frame->step > frame->len, is_inside = frame->step > 0 && !is_last;
    uint8_t byte = is_inside ? frame->bytes[frame->step - 1] : END;
    bool is_special = is_inside && (byte == END || byte == ESCAPE);
    if (is_special) {
        byte = !frame->is_escaping ? ESCAPE : byte == END ? ESCAPED_END : ESCAPED_ESCAPE;
    }
    if (board_send(byte)) {
        frame->is_escaping = is_special && !frame->is_escaping;
        frame->step += !frame->is_escaping;
        frame->bytes = is_last ? NULL : frame->bytes;
    }
    return true;
}

/* The next frame may already be arriving, so the complaint goes out between its bytes. One that is
 * still going out stands for this one too. */
static void complain(uint8_t code) {
    if (!complaint.bytes) {
        complaint = (sending){complaint_bytes, seal(complaint_bytes, code, 0, 0), 0, false};
    }
}

static uint8_t next_byte(void) {
    uint8_t byte;
    while (!board_receive(&byte)) {
        if (!advance(&complaint)) {
            board_wait();
        }
    }
    return byte;
}

/* Reads up to a delimiter. Gives the length of a sound frame, or else 0. */
static size_t read_frame(void) {
    size_t len = 0;
    uint32_t crc = CRC_START;
    bool is_escaping = false, is_damaged = false, is_oversized = false;
    for (uint8_t byte; (byte = next_byte()) != END;) {
        if (is_escaping) {
            is_damaged |= byte != ESCAPED_END && byte != ESCAPED_ESCAPE;
            byte = byte == ESCAPED_END ? END : ESCAPE;
            is_escaping = false;
        } else if (byte == ESCAPE) {
            is_escaping = true;
            continue;
        }
        if (len == sizeof received) {
            is_oversized = true;
        } else {
            received[len++] = byte;
            crc = crc_update(crc, byte);
        }
    }
    if (is_oversized) {
        complain(ERROR_OVERSIZED);
    } else if (is_damaged || is_escaping || (len > 0 && (len < OVERHEAD || crc != CRC_RESIDUE))) {
        complain(ERROR_DAMAGED);
    } else {
        return len;
    }
    return 0;
}

static void send_reply(void) {
    memset(received, 0, sizeof received);
    sending frame = {reply, reply_len, 0, false};
    while (advance(&frame)) {
    }
}

request link_receive(void) {
    for (;;) {
        size_t len = read_frame();
        /* A reply is the echo of our own, and to answer it would never end. */
        if (len == 0 || received[0] >= DONE) {
            continue;
        }
        while (advance(&complaint)) {
        }
        uint16_t number = (uint16_t)(received[1] | (uint16_t)received[2] << 8);
        if (received[0] != last_code || number != last_number) {
            bool is_next = number == (uint16_t)(last_number + 1);
            last_code = received[0];
            last_number = number;
            return (request){last_code, is_next, len - OVERHEAD, received + HEADER};
        }
        send_reply();
    }
}

void link_reply(uint8_t code, const void *payload, size_t len) {
    memset(reply, 0, sizeof reply);
    if (len > 0) {
        memcpy(reply + HEADER, payload, len);
    }
    reply_len = seal(reply, code, last_number, len);
    send_reply();
}
