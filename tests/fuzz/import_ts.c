/* A whole import of Tiberian Sun or Red Alert 2. */
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_import("ts ra2 yr", input);
}
