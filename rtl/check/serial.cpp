// Runs a UART top with its line on descriptor 3, which firmware/sim/pty.c makes a pseudo-terminal.
// CLOCKS_PER_BIT must be the top's ClocksPerBit.
#include "Vtop.h"

#include <cerrno>
#include <cstdio>
#include <deque>
#include <poll.h>
#include <unistd.h>
#include <vector>

namespace {

constexpr int LINE = 3, BYTE_CLOCKS = 10 * CLOCKS_PER_BIT;
// The time between two looks at the descriptor.
constexpr int SLICE = 16 * BYTE_CLOCKS;

void tick(Vtop &top) {
    top.clk_i = 0;
    top.eval();
    top.clk_i = 1;
    top.eval();
}

// Adds the levels of the bytes that the host has sent, one for each cycle.
bool receive(std::deque<bool> &levels, bool may_sleep) {
    pollfd line = {LINE, POLLIN, 0};
    if (poll(&line, 1, may_sleep ? -1 : 0) <= 0) {
        return true;
    }
    uint8_t bytes[4096];
    const ssize_t count = read(LINE, bytes, sizeof bytes);
    for (ssize_t i = 0; i < count; i++) {
        for (int bit = 0; bit < 10; bit++) {
            levels.insert(levels.end(), CLOCKS_PER_BIT, (0x200 | bytes[i] << 1) >> bit & 1);
        }
    }
    return count > 0 || errno == EINTR;
}

} // namespace

int main() {
    Vtop top;
    top.rx_i = top.rst_i = 1;
    tick(top);
    top.rst_i = 0;

    std::deque<bool> levels(BYTE_CLOCKS, true);
    // The cycles since a start bit of the core's, or -1, and the bits since.
    int phase = -1, bits = 0;
    for (bool is_quiet = false; receive(levels, is_quiet);) {
        // The clock stops once the core has waited for the host for a whole slice.
        is_quiet = levels.empty();
        std::vector<uint8_t> sent;
        for (int cycle = 0; cycle < SLICE; cycle++) {
            if (!levels.empty()) {
                top.rx_i = levels.front();
                levels.pop_front();
            }
            tick(top);
            is_quiet &= !top.busy_o && phase < 0;
            if (phase < 0 && top.tx_o) {
                continue;
            }
            if (++phase % CLOCKS_PER_BIT == CLOCKS_PER_BIT / 2) {
                bits = bits >> 1 | top.tx_o << 9;
            }
            if (phase == BYTE_CLOCKS - 1) {
                sent.push_back(uint8_t(bits >> 1));
                phase = -1;
            }
        }
        if (!sent.empty() && write(LINE, sent.data(), sent.size()) < 0) {
            break;
        }
    }
    perror("the line failed");
    return 1;
}
