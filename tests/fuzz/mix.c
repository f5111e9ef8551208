/* The reader of MIX archives. */
#include "sources/mix.h"
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_archive(&mix_container, input);
}
