/* Westwood's INI files: their variants, and the engine's number rules. */
#ifndef RTSQL_FORMATS_INI_H
#define RTSQL_FORMATS_INI_H

#include "formats/format.h"

/* ini_format, but each of a map's packed terrain sections becomes one key that holds a hash. */
extern const struct format ini_game_format;

/* The same with Ares's syntax: "[Child]:[Parent]" gives the section its parent's name as a value,
 * and each "+=" line gets a key of its own, which starts with ARES_APPEND. */
extern const struct format ini_ares_format;

#define ARES_APPEND "+=" /* no written key can hold '=' */

/* `used` is how many bytes were understood. Where `valid` is false the engine keeps the old value.
 */
struct ini_number {
    double value;
    size_t used;
    bool valid;
};

/* "$1F" and "1Fh" are hex; anything else is atoi. */
struct ini_number ini_scan_integer(struct slice text);

/* A '%' anywhere divides by 100. The value is as written, not yet rounded to single precision. */
struct ini_number ini_scan_real(struct slice text);

/* Only the first character counts. */
struct ini_number ini_scan_boolean(struct slice text);

struct value ini_read_integer(struct slice text);
struct value ini_read_real(struct slice text);
struct value ini_read_boolean(struct slice text);
struct value ini_read_number(struct slice text);

#endif
