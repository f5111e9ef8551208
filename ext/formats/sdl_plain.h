/* A short cut past the lexer, for blocks that are written in the usual way. */
#ifndef RTSQL_FORMATS_SDL_PLAIN_H
#define RTSQL_FORMATS_SDL_PLAIN_H

#include "formats/sdl_builder.h"

/* Builds what the lexer's next tokens would, and leaves it before the first thing that is unusual:
 * an instruction, a comment, a marker, a fault or odd spacing. False when the parser must stop. */
bool sdl_build_plain_blocks(struct sdl_builder *builder, struct sdl_lexer *lexer);

#endif
