/* The TDF parser. */
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_format(&tdf_format, input);
}
