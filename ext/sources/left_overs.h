/* The stored files that today's rules do not mount. They stay listed, out of the game's reach, so
 * that deriving an install again never loses bytes which a later release may read. */
#ifndef RTSQL_SOURCES_LEFT_OVERS_H
#define RTSQL_SOURCES_LEFT_OVERS_H

#include "sources/install.h"

/* After the last file is mounted. Running out of memory sets the flag of the storage's arena. */
void list_left_overs(struct install *install);

#endif
