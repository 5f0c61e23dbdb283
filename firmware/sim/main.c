/* Serves a simulated processor on standard input and output.
 *
 * A request is eleven 32-bit numbers: a command, an address, and a length or a call's arguments.
 * 'w' is followed by the bytes to write, 'r' is answered with those read, and 'c' with a `run`.
 */
#include "simulator.h"
#include <stdio.h>

static const char *serve(uint32_t command, uint32_t address, const uint32_t *numbers) {
    if (command == 'c') {
        run done = {0};
        const char *fault = call(address, numbers, &done);
        return fault ? fault : fwrite(&done, sizeof done, 1, stdout) == 1 ? NULL : "cannot reply";
    }
    size_t len = numbers[0];
    uint8_t *bytes = memory(address, len);
    if (!bytes) {
        return "no such memory";
    }
    size_t moved = command == 'w' ? fread(bytes, 1, len, stdin) : fwrite(bytes, 1, len, stdout);
    return moved == len ? NULL : "a transfer was cut short";
}

int main(void) {
    uint32_t request[2 + MAX_ARGUMENTS];
    start();
    while (fread(request, sizeof request, 1, stdin) == 1) {
        const char *fault = serve(request[0], request[1], request + 2);
        if (fault) {
            fprintf(stderr, "simulator: %s (request %c at %#x)\n", fault, request[0], request[1]);
            return 1;
        }
        fflush(stdout);
    }
    return 0;
}
