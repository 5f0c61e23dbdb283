/* Runs the provider's tests in C. */
#include "common.h"

#define RUN(test) (test(), fprintf(stderr, "test " #test " ... ok\n"))

int main(void) {
    RUN(interface);
    RUN(damaged_files);
    RUN(randomness_may_fail);
    RUN(secrets_are_wiped);
    RUN(threads_leak_nothing);
    return 0;
}
