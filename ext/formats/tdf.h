/* Total Annihilation's number rules, for code that needs more than the format descriptor. */
#ifndef RTSQL_FORMATS_TDF_H
#define RTSQL_FORMATS_TDF_H

#include "formats/number.h"

/* The game's atof also takes Fortran's exponent letter. */
static inline size_t tdf_scan_real(struct slice text, double *result) {
    return number_scan_real(text, "eEdD", result);
}

static inline int32_t tdf_integer(struct slice text) {
    int32_t result;
    number_scan_integer(text, &result);
    return result;
}

static inline double tdf_real(struct slice text) {
    double result;
    tdf_scan_real(text, &result);
    return result;
}

#endif
