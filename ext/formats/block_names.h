/* Gives each SDL block a path of its own. Any name may repeat, and no block hides another. */
#ifndef RTSQL_FORMATS_BLOCK_NAMES_H
#define RTSQL_FORMATS_BLOCK_NAMES_H

#include "formats/document.h"

/* Among blocks of one name, sections are told apart by their first value, as in volume=hull. Of
 * those still alike the last enabled one keeps the plain step, and the others are numbered. False
 * when memory runs out. */
bool block_names_assign(struct document *document);

#endif
