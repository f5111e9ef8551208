/* The arguments of a macro call or an include, and putting them in place of the placeholders. */
#ifndef RTSQL_ASSEMBLE_ARGUMENTS_H
#define RTSQL_ASSEMBLE_ARGUMENTS_H

#include "assemble/assembler.h"

/* Reads on to the parenthesis that closes `left`, the latest one taken from the top frame or, with
 * `taken`, that many tokens before. Returns it, or SDL_END. */
struct sdl_token sdl_skip_group(struct sdl_frame *frame, struct sdl_token left, size_t taken);

/* Reads the rest of a call, and pushes its arguments after those of the frames. False if it is not
 * closed. */
bool sdl_read_arguments(struct sdl_assembler *assembler);

/* The text of the top frame with that frame's arguments filled in, in the assembler's arena. */
struct slice sdl_substitute(struct sdl_assembler *assembler, struct slice text,
                            uint32_t first_line);

#endif
