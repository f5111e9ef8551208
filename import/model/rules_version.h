#ifndef RTSQL_MODEL_RULES_VERSION_H
#define RTSQL_MODEL_RULES_VERSION_H

/* Goes up whenever the same sources would give other rows, or a view or dictionary changes. A
 * database with a lower one is derived again. tests/formats/ fails if this is forgotten. */
enum { RULES_VERSION = 3 };

#endif
