/* Every root that defines nothing else, such as a game mode or a difficulty, named by its path. */
#include "base/file_name.h"
#include "base/hash.h"
#include "games/gem/reading.h"

enum { MOST_LISTED_BLOCKS = 100000 };

/* Layouts, lighting, effects, speech and scripts: long, and with nothing to balance. */
bool gem_is_bulk(struct slice path) {
    return slice_is_one_of(file_top_folder(path), "interface sound music video texture") ||
           slice_starts_with(path, "entity/fx/") || slice_starts_with(path, "set/environment/") ||
           slice_is(path, "set/talk.set") || gem_is_script(path);
}

/* The spans are hashed too, since moving a brace changes what a block means. */
static void summarise(struct entity *settings, const struct document *document) {
    size_t count = 0;
    uint64_t hash = 0;
    const struct node *top = document_root(document);
    for (const struct node *block = top + 1; block < node_after(top); block++) {
        if (!block->live)
            continue;
        count++;
        hash = hash_name(block->value, false, hash_name(block->name, true, hash + block->span));
    }
    struct slice summary = arena_format(&settings->arena, "%zu block%s, hash %08x", count,
                                        count == 1 ? "" : "s", (unsigned)(hash >> 32));
    entity_set(settings, (struct property){.key = SLICE("blocks"),
                                           .value = value_text(summary),
                                           .place = settings->place});
}

void gem_read_settings_blocks(struct reading *reading) {
    struct slice path = reading->root->path;
    if (gem_is_bulk(path) || reading->root->document->nodes.count > MOST_LISTED_BLOCKS) {
        if (!reading->verdict)
            summarise(reading->entity, reading->root->document);
    } else if (slice_starts_with(path, "entity/")) {
        gem_read_root(reading);
    } else {
        reading->keeps_repeats = true;
        gem_read_children(reading, document_root(reading->root->document));
    }
}

void gem_read_settings(struct gem *gem, struct root *root) {
    struct entity settings = {.kind = dictionary_kind(gem->loader->dictionary, "settings"),
                              .id = root->path,
                              .place = place_at(root->path, 1)};
    struct reading reading = {.gem = gem, .root = root, .entity = &settings};
    gem_read_settings_blocks(&reading);
    gem_end_reading(&reading);
    loader_emit(gem->loader, &settings);
}
