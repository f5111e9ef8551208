/* What a second block of one name does: in one file, across includes and through `from`. */
#ifndef RTSQL_GAMES_GEM_REPEATS_H
#define RTSQL_GAMES_GEM_REPEATS_H

#include "formats/document.h"

enum repeat {
    REPLACES,      /* its values replace the earlier ones, and its children merge with theirs */
    ADDS,          /* its words are added to the earlier ones */
    BY_IDENTITY,   /* its first value is part of its name, as in volume=hull */
    BY_AMMUNITION, /* the same, but that value is a set of tags */
    IS_ANOTHER,    /* it is one more in a list: item=rope, item=rope#2 */
    IS_LAYER,      /* it replaces the first layer of its kind or, with `add`, is one more */
    UNLISTED,      /* the rules say nothing of this name */
};

/* `parent` is the name of the block around it, and is empty directly inside a definition. */
enum repeat gem_repeat_of(struct slice parent, struct slice name);

/* For a block that is unlisted, and that the dictionary lacks too. */
enum repeat gem_usual_repeat(const struct node *block, bool is_in_settings);

/* Whether a block's first value could name it, and is no figure. */
bool gem_has_identity(const struct node *block);

/* Whether its children are rows such as {100 45}, which a later table replaces all together. */
bool gem_is_table(const struct node *block);

#endif
