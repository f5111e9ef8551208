/* Armies, and which of them a unit belongs to. */
#include "base/file_name.h"
#include "games/gem/reading.h"

void gem_read_side(struct gem *gem, struct root *root) {
    struct entity side = {.kind = dictionary_kind(gem->loader->dictionary, "side"),
                          .id = file_stem(root->path),
                          .place = place_at(root->path, 1)};
    struct reading reading = {.gem = gem, .root = root, .entity = &side};
    gem_read_root(&reading);
    gem_end_reading(&reading);
    ENTITY_ROW(&side, side, entity_value(&side, "id"));
    name_map_add(&gem->sides, side.id, gem_keep(gem, side.id).data);
    loader_emit(gem->loader, &side);
}

/* The text between `before` and the next `after`, or absent. */
static struct slice enclosed(struct slice text, const char *before, char after) {
    for (; text.size && !slice_starts_with(text, before); text = slice_after(text, 1))
        continue;
    text = slice_after(text, strlen(before));
    const char *end = slice_find(text, after);
    return end && end > text.data && !slice_find(slice_between(text.data, end), '%')
               ? slice_between(text.data, end)
               : NO_SLICE;
}

/* With no army files to go by, as in a mod by itself: "smgs(ger)", or a breed under mp/ger/. */
static struct slice guess_side(const struct entity *unit, struct slice id) {
    struct slice side = slice_ends_with(id, ")") ? enclosed(id, "(", ')') : NO_SLICE;
    side = side.data ? side : enclosed(id, "mp/", '/');
    return side.data ? side : enclosed(entity_text(unit, "content"), "mp/", '/');
}

/* No key says the side: it is whichever tags name armies. */
struct unit_sides gem_add_sides(struct gem *gem, struct entity *unit, struct slice id) {
    struct value only = NULL_VALUE;
    size_t count = 0;
    for (struct slice tags = entity_text(unit, "tags"), tag; slice_next_word(&tags, &tag);) {
        const char *side = name_map_get(&gem->sides, tag);
        if (side) {
            ENTITY_ROW(unit, unit_side, value_string(side));
            only = count++ ? NULL_VALUE : value_string(side);
        }
    }
    if (gem->sides.count == 0 && (only = value_text(guess_side(unit, id))).type != VALUE_NULL)
        ENTITY_ROW(unit, unit_side, only);
    return (struct unit_sides){only, gem->sides.count > 0 && count == 0};
}
