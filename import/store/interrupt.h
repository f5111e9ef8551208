/* Ctrl-C, and the system's requests to stop. Dying in the middle of a change would leave a journal
 * that locks out every reader who may not write, so the change is undone first. */
#ifndef RTSQL_STORE_INTERRUPT_H
#define RTSQL_STORE_INTERRUPT_H

#include <stdbool.h>

/* From now on such a request is only noted. */
void interrupt_defer(void);

bool interrupt_is_pending(void);

/* Ends the program if one was noted, in the way that tells its caller so. */
void interrupt_obey(void);

#endif
