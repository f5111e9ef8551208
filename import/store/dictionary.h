/* Reads the field dictionaries of schema/fields/. */
#ifndef RTSQL_STORE_DICTIONARY_H
#define RTSQL_STORE_DICTIONARY_H

#include "model/fields.h"

/* Adds one game's fields. `script` is a file's name below schema/. */
bool dictionary_read(struct dictionary *dictionary, const char *script, const char *game,
                     struct error *error);

#endif
