/* From blocks to an entity's properties and rulings, from top to bottom as the game reads them.
 * blocks.c gives each block its key, and lines.c decides what its values do. */
#ifndef RTSQL_GAMES_GEM_READING_H
#define RTSQL_GAMES_GEM_READING_H

#include "games/gem/gem.h"

#define DISABLED VERDICT(IGNORED, "disabled", "disabled with ##")

/* In the order of `gem_field_types`. A FIGURE is a number if it is written as one, or else text. */
enum field_type { NUMBER, RANGE, FIGURE, TEXT, FLAG, TAGS, TABLE, DERIVED };

/* Set the first three members and any of the next seven, and end with gem_end_reading. The entity
 * borrows from the root. */
struct reading {
    struct gem *gem;
    const struct root *root;
    struct entity *entity;
    const struct verdict *verdict; /* on every line, where none counts */
    bool skips_includes;           /* their lines count elsewhere, so the verdict is not on them */
    struct slice prefix;           /* of every key */
    const struct tally *inherited; /* the blocks that the entity's bases have listed */
    bool is_item, is_case_sensitive;
    bool keeps_repeats; /* nothing is known of its keys, so none is taken to replace another */

    VECTOR(const struct node *) blocks; /* that set each property; see gem_block_of */
    struct tally tally;
    struct verdict miscased;
    struct name_map cleared; /* keys, to how many rulings came before their last `clear` */
    size_t spent;            /* of what one definition may take */
    bool is_full, has_dropped;
};

/* A block's values under one key. */
struct line {
    const struct node *block;
    struct slice key;
    const struct field *field;
    struct slice written;
    struct slice words; /* that it adds, where they are not all that is written */
    bool adds, is_table;
};

/* ---- blocks.c ---- */

/* Reads what a definition's outer block holds. */
void gem_read_children(struct reading *reading, const struct node *outer);

/* The same, with the outer block's own values. */
void gem_read_outer(struct reading *reading, const struct node *outer);

/* Reads all the outer blocks of the root. */
void gem_read_root(struct reading *reading);

/* Rules on a whole block, as if it were read. */
void gem_rule_on_outer(struct reading *reading, const struct node *outer, struct verdict verdict);

/* Counts one more block of a key, and says how many there are now. */
size_t gem_count(struct reading *reading, struct slice key);

/* ---- lines.c ---- */

void gem_read_line(struct reading *reading, struct line line);
void gem_rule_on_line(struct reading *reading, struct line line, struct verdict verdict);

/* A block's values as a text property. */
struct property gem_property(struct reading *reading, const struct node *block, struct slice key);

/* Takes away every property whose key starts so, and rules on their lines. */
void gem_drop_properties(struct reading *reading, struct slice start, struct verdict verdict);

/* The block that a property comes from; NULL if it is not from this reading. */
static inline const struct node *gem_block_of(const struct reading *reading,
                                              const struct held_property *held) {
    size_t position = (size_t)(held - reading->entity->properties.items);
    return position < reading->blocks.count ? reading->blocks.items[position] : NULL;
}

/* Settles the rulings, and frees the reading. */
void gem_end_reading(struct reading *reading);

#endif
