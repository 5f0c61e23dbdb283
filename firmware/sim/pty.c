/* pty PROGRAM [ARGUMENT]...
 *
 * Makes a pseudo-terminal, prints its name, and becomes PROGRAM with the far end as descriptor 3.
 * The near end stays open too, so that PROGRAM never sees a hang-up between two users of the port.
 */
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <termios.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#define LINE 3

static void check(int is_well, const char *what) {
    if (!is_well) {
        perror(what);
        exit(1);
    }
}

int main(int count, char **arguments) {
    if (count < 2) {
        fputs("usage: pty PROGRAM [ARGUMENT]...\n", stderr);
        return 2;
    }
#ifdef __linux__
    /* A simulator must not outlive whatever started it. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    const int far = posix_openpt(O_RDWR | O_NOCTTY);
    check(far >= 0 && grantpt(far) == 0 && unlockpt(far) == 0 && dup2(far, LINE) == LINE,
          "cannot make a pseudo-terminal");
    const char *name = ptsname(LINE);
    const int near = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    struct termios settings;
    check(near >= 0 && tcgetattr(near, &settings) == 0, "cannot open the pseudo-terminal");
    cfmakeraw(&settings);
    check(tcsetattr(near, TCSANOW, &settings) == 0, name);

    puts(name);
    fflush(stdout);
    fprintf(stderr,
            "A simulated chip is on %s until you press Ctrl-C. In another terminal, try:\n"
            "  cargo run --release -- device --port %s info\n",
            name, name);
    execvp(arguments[1], arguments + 1);
    check(0, arguments[1]);
}
