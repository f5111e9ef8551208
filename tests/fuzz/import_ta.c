/* A whole import of Total Annihilation or Kingdoms. */
#include "fuzz.h"

void fuzz(struct slice input) {
    fuzz_import("ta tak", input);
}
