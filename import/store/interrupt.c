#include "store/interrupt.h"

#include "base/slice.h"

#include <signal.h>
#include <stdatomic.h>

#ifdef SIGBREAK
#define OTHER_SIGNAL SIGBREAK /* Ctrl-Break, on Windows */
#else
#define OTHER_SIGNAL SIGHUP
#endif

static atomic_int pending;

static void note(int number) {
    signal(number, note); /* Windows forgets the handler each time */
    pending = number;
}

void interrupt_defer(void) {
    static const int numbers[] = {SIGINT, SIGTERM, OTHER_SIGNAL};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        if (signal(numbers[i], note) == SIG_IGN)
            signal(numbers[i], SIG_IGN);
}

bool interrupt_is_pending(void) {
    return pending != 0;
}

void interrupt_obey(void) {
    if (pending) {
        signal(pending, SIG_DFL);
        raise(pending);
    }
}
