/* The SDL parser, with the macros of one file. */
#include "assemble/sdl.h"
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_format(&sdl_format, input);
}
