/* The rules of every game, with no database. Creating one takes most of the time of a small import,
 * so this tries far more inputs than the import targets do. */
#include "engines.h"
#include "fuzz.h"
#include "games/games.h"

#define GAMES "ta tak ts ra2 yr gem"

static bool drop_file(struct sink *sink, const struct file_record *file) {
    return sink && file;
}

static bool drop_entity(struct sink *sink, const struct entity *entity,
                        const struct property_notes *notes) {
    return sink && (notes || entity->properties.count == 0);
}

static bool drop_rulings(struct sink *sink, const struct entity *entity) {
    return sink && entity;
}

static bool drop_row(struct sink *sink, struct slice row) {
    return sink && row.size;
}

static void apply_rules(struct install *install) {
    struct dictionary dictionary;
    struct sink sink = {drop_file, drop_entity, drop_rulings, drop_row};
    struct loader loader = {.rules = rules_for_game(install->game),
                            .install = install,
                            .dictionary = &dictionary,
                            .sink = &sink};
    struct error error = {0};
    loader.engines = settle_engines(loader.rules, install, &loader.options, &error).names;
    REQUIRE(read_dictionary(&dictionary, install->game, loader.engines, &error));
    REQUIRE(loader_run(&loader, &error) || !error.out_of_memory);
    loader_free(&loader);
    dictionary_free(&dictionary);
}

void fuzz(struct slice input) {
    struct install_options options = scratch_install(GAMES, input);
    struct install install;
    struct error error = {0};
    if (install_open(&install, &options, &error))
        apply_rules(&install);
    install_close(&install);
    scratch_clear();
}
