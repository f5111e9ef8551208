/* Characters that an editor draws as a space or as nothing, but that the games take for text. */
#ifndef RTSQL_BASE_INVISIBLE_H
#define RTSQL_BASE_INVISIBLE_H

#include "base/arena.h"

/* The bytes of the first one in UTF-8 text, or absent. Tabs and line ends do not count. */
struct slice invisible_find(struct slice text);

/* A quick test, for text in UTF-8 or Windows-1252: if it is false, the text has none. */
bool invisible_may_be_in(struct slice bytes);

/* The message with each one written like <U+00A0>, and then what those stand for. A message that
 * has none is returned as it is. */
struct slice invisible_reveal(struct arena *arena, struct slice message);

#endif
