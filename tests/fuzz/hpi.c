/* The reader of HPI archives. */
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_archive(&hpi_container, input);
}
