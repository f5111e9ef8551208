/* Assembled SDL, as a document or as text. */
#ifndef RTSQL_ASSEMBLE_SDL_H
#define RTSQL_ASSEMBLE_SDL_H

#include "assemble/assembler.h"
#include "formats/document.h"

/* By itself a document has only the macros that it defines, and is in multiplayer mode. */
extern const struct format sdl_format;

#define SDL_DEFAULT_MODE "mp"
#define SDL_SINGLE_PLAYER_MODE "sp" /* only a way to switch the default off */

/* Where a node is written. Its own line is that of the root's call or include which led to it. */
struct sdl_origin {
    const struct sdl_expansion *expansion;
    uint32_t line;
    struct span values; /* in that file; unknown unless it has them all, side by side */
};

/* The context of a document_source that is to be assembled from a library. Set the first three
 * members. Its faults go to the library. */
struct sdl_assembly {
    struct sdl_library *library;
    struct sdl_file *root;
    bool wants_origins;

    VECTOR(struct sdl_origin) origins; /* one for each node; the caller frees them */
    bool is_incomplete;
};

/* Appends the assembled file, indented. False if that is refused or memory runs out. */
bool sdl_print(struct sdl_library *library, struct sdl_file *root, struct buffer *out,
               struct error *error);

#endif
