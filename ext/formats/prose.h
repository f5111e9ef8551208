/* Tells text that only people read from the numbers and names that a game acts on. */
#ifndef RTSQL_FORMATS_PROSE_H
#define RTSQL_FORMATS_PROSE_H

#include "base/slice.h"

/* Whether a key of this name holds prose, in any of the games. */
bool prose_is_key(struct slice key);

/* Whether every value in a section of this name does. */
bool prose_is_section(struct slice section);

/* For other keys: whether this UTF-8 text looks like a sentence, or is not in ASCII's letters. */
bool prose_is_text(struct slice text);

#endif
