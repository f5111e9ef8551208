/* A whole import of a Gem RTS game. */
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_import("gem", input);
}
