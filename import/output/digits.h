/* Reals as text, with the same digits whatever the version of SQLite.
 *
 * A real stands for its first 15 significant digits, and a half is rounded away from zero. So 2.675
 * rounds to 2.68, although the double nearest to it is slightly less. */
#ifndef RTSQL_OUTPUT_DIGITS_H
#define RTSQL_OUTPUT_DIGITS_H

#include "base/slice.h"

enum { SIGNIFICANT_DIGITS = 15, REAL_TEXT_BYTES = 32 };

/* As in 0.3, 100.0, 1.0e+15 and Inf. The result is NUL-terminated. */
struct slice real_text(double real, char text[REAL_TEXT_BYTES]);

/* Both leave a real alone if they are asked for more digits than it stands for. */
double real_to_places(double real, int places);
double real_to_figures(double real, int figures);

#endif
