#include "games/gem/repeats.h"

#include "formats/sdl_values.h"

#define ANYWHERE NULL
#define AT_TOP ""
#define RULE(parent, name, repeat)                                                                 \
    { name, sizeof(name) - 1, parent, repeat }

/* The first that fits counts. */
static const struct {
    const char *name;
    size_t size;
    const char *parent;
    enum repeat repeat;
} rules[] = {
    RULE(ANYWHERE, "tag", ADDS),
    RULE(ANYWHERE, "tags", ADDS),
    RULE(ANYWHERE, "props", ADDS),
    RULE(AT_TOP, "able", ADDS),
    RULE("setting", "volumes", ADDS),

    /* These merge by name alone, whatever values they have. */
    RULE(AT_TOP, "chassis", REPLACES),
    RULE("chassis", "locomotion", REPLACES),
    RULE("chassis", "fuelBag", REPLACES),
    RULE(AT_TOP, "weaponry", REPLACES),
    RULE(AT_TOP, "inventory", REPLACES),
    RULE(AT_TOP, "perks", REPLACES),

    /* Elsewhere most of these are plain keys, which refer to the block of that name. */
    RULE(AT_TOP, "volume", BY_IDENTITY),
    RULE(AT_TOP, "component", BY_IDENTITY),
    RULE(AT_TOP, "bone", BY_IDENTITY),
    RULE(ANYWHERE, "extender", BY_IDENTITY),
    RULE("weaponry", "place", BY_IDENTITY),
    RULE("placer", "place", BY_IDENTITY),
    RULE("sensor", "visor", BY_IDENTITY),
    RULE("armor", "setting", BY_IDENTITY),
    RULE("boarder", "door", BY_IDENTITY),
    RULE("brain", "const", BY_IDENTITY),
    RULE(AT_TOP, "parameters", BY_AMMUNITION),
    RULE(AT_TOP, "damage", IS_LAYER),

    RULE(ANYWHERE, "item", IS_ANOTHER),
    RULE(ANYWHERE, "if", IS_ANOTHER),
    RULE("boarder", "link", IS_ANOTHER),
    RULE("barricade", "fortifications", IS_ANOTHER),
    RULE(AT_TOP, "extension", IS_ANOTHER),
    RULE("anm", "forward", IS_ANOTHER),
    RULE("anm", "reverse", IS_ANOTHER),
    RULE("chassis", "switch", IS_ANOTHER),
    RULE("track", "tracer", IS_ANOTHER),
    RULE("extender", "place", IS_ANOTHER),
};

enum repeat gem_repeat_of(struct slice parent, struct slice name) {
#pragma GCC unroll 64 /* which makes it a switch on the name's size */
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (name.size == rules[i].size &&
            slice_equal_nocase(name, (struct slice){rules[i].name, rules[i].size}) &&
            (!rules[i].parent || slice_is(parent, rules[i].parent)))
            return rules[i].repeat;
    return UNLISTED;
}

bool gem_has_identity(const struct node *block) {
    struct slice first = sdl_first_value(block);
    first = slice_head(first, first.size - slice_ends_with(first, "%"));
    return first.size && sdl_read_number(first).type == VALUE_NULL;
}

/* Conditions are children of the value that they may replace. */
enum repeat gem_usual_repeat(const struct node *block, bool is_in_settings) {
    if (is_in_settings && (block->span > 1 || block->has_several_values) &&
        slice_is_one_of(block->name, "level selector group select sort rule"))
        return block->value.size ? BY_IDENTITY : IS_ANOTHER;
    return block->span > 1 && gem_has_identity(block) && !slice_is(block[1].name, "if")
               ? BY_IDENTITY
               : REPLACES;
}

bool gem_is_table(const struct node *block) {
    if (block->span == 1)
        return false;
    FOR_EACH_CHILD (row, block)
        if (row->span > 1 || sdl_read_number(row->name).type == VALUE_NULL)
            return false;
    return true;
}
