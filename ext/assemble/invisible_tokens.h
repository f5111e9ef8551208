/* Invisible characters in SDL. They are sought in each file's own tokens, and not in the tree, so
 * that they are reported where they are written, and in instructions too. */
#ifndef RTSQL_ASSEMBLE_INVISIBLE_TOKENS_H
#define RTSQL_ASSEMBLE_INVISIBLE_TOKENS_H

#include "assemble/library.h"

/* Reports them to the library, the first time that it is called for this file. */
void sdl_check_invisible(struct sdl_library *library, struct sdl_file *file, struct slice text);

#endif
