/* avr_serial IMAGE.bin
 *
 * Runs an ATmega1284P in simavr, as fast as it can, with USART0 on descriptor 3. If CKEM_SRAM
 * names a file, that holds the chip's memory as it was when the last frame was sent.
 */
#include <poll.h>
#include <simavr/avr_uart.h>
#include <simavr/sim_avr.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LINE 3
#define END_OF_FRAME 0xc0
/* Steps between two looks at the line. A chip that sleeps through them all has nothing to do. */
#define STEPS 2000

static uint8_t incoming[256], outgoing[STEPS];
static size_t taken, arrived, sent;
static bool has_room;

static void check(bool is_well, const char *what) {
    if (!is_well) {
        fprintf(stderr, "simulator: %s\n", what);
        exit(1);
    }
}

static void on_byte(avr_irq_t *irq, uint32_t byte, void *unused) {
    (void)irq, (void)unused;
    outgoing[sent++] = (uint8_t)byte;
}

/* `room` is not NULL if simavr's queue has been emptied, and NULL if it is full. */
static void on_flow(avr_irq_t *irq, uint32_t is_raised, void *room) {
    (void)irq;
    has_room = is_raised ? room != NULL : has_room;
}

static void skip_sleep(avr_t *avr, avr_cycle_count_t cycles) {
    (void)avr, (void)cycles;
}

static avr_t *load(const char *path) {
    avr_t *avr = avr_make_mcu_by_name("atmega1284p");
    check(avr && avr_init(avr) == 0, "simavr has no ATmega1284P");
    FILE *image = fopen(path, "rb");
    check(image && fread(avr->flash, 1, avr->flashend + 1, image) > 0, "cannot read the image");
    fclose(image);
    avr->frequency = 20000000;
    avr->sleep = skip_sleep;
    return avr;
}

static void save_memory(const avr_t *avr) {
    const char *path = getenv("CKEM_SRAM");
    if (path) {
        FILE *file = fopen(path, "wb");
        check(file && fwrite(avr->data, avr->ramend + 1u, 1, file) == 1 && fclose(file) == 0,
              "cannot write CKEM_SRAM");
    }
}

int main(int count, char **arguments) {
    check(count == 2, "usage: avr_serial IMAGE.bin");
    avr_t *avr = load(arguments[1]);
    uint32_t no_flags = 0;
    avr_ioctl(avr, AVR_IOCTL_UART_SET_FLAGS('0'), &no_flags);
    avr_irq_t *uart = avr_io_getirq(avr, AVR_IOCTL_UART_GETIRQ('0'), 0);
    avr_irq_register_notify(uart + UART_IRQ_OUTPUT, on_byte, NULL);
    avr_irq_register_notify(uart + UART_IRQ_OUT_XON, on_flow, &has_room);
    avr_irq_register_notify(uart + UART_IRQ_OUT_XOFF, on_flow, NULL);

    for (;;) {
        bool is_idle = true;
        for (int step = 0; step < STEPS; step++) {
            while (has_room && taken < arrived) {
                avr_raise_irq(uart + UART_IRQ_INPUT, incoming[taken++]);
            }
            const int state = avr_run(avr);
            check(state == cpu_Running || state == cpu_Sleeping, "the processor crashed");
            is_idle &= state == cpu_Sleeping;
        }
        if (memchr(outgoing, END_OF_FRAME, sent)) {
            save_memory(avr);
        }
        check(sent == 0 || write(LINE, outgoing, sent) == (ssize_t)sent, "cannot write the line");
        sent = 0;
        struct pollfd line = {LINE, POLLIN, 0};
        if (taken == arrived && poll(&line, 1, is_idle ? -1 : 0) > 0) {
            const ssize_t len = read(LINE, incoming, sizeof incoming);
            check(len > 0, "cannot read the line");
            taken = 0;
            arrived = (size_t)len;
        }
    }
}
