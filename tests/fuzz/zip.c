/* The reader of zips. */
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_archive(&zip_container, input);
}
