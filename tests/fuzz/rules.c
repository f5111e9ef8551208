/* The rules of every game, with no database. Creating one takes most of the time of a small import,
 * so this tries far more inputs than the import targets do. */
#include "fuzz.h"
#include "games/games.h"
#include "store/dictionary.h"

#define GAMES "ta tak ts ra2 yr gem"

static bool drop_file(struct sink *sink, const struct file_record *file) {
    return sink && file;
}

static bool drop_entity(struct sink *sink, const struct entity *entity) {
    return sink && entity;
}

static const struct dictionary *dictionary_of(const char *game) {
    static struct known_game {
        char name[8];
        struct dictionary dictionary;
    } games[8];
    struct known_game *known = games;
    while (known->name[0] && strcmp(known->name, game) != 0)
        known++;
    if (!known->name[0]) {
        struct error error = {0};
        snprintf(known->name, sizeof known->name, "%s", game);
        REQUIRE(
            dictionary_read(&known->dictionary, rules_for_game(game)->dictionary, game, &error));
    }
    return &known->dictionary;
}

/* The rules add kinds to their dictionary, so each run needs its own. */
static void copy_dictionary(struct dictionary *copy, const char *game) {
    const struct dictionary *original = dictionary_of(game);
    struct error error = {0};
    for (const struct kind *kind = original->kinds; kind < original->kinds + original->count;
         kind++)
        for (size_t i = 0; i < kind->fields.count; i++)
            REQUIRE(dictionary_add(copy, kind->name, kind->fields.items[i], &error));
    REQUIRE(dictionary_finish(copy, rules_for_game(game)->field_types, &error));
}

static void apply_rules(struct install *install) {
    struct dictionary dictionary = {0};
    copy_dictionary(&dictionary, install->game);
    struct sink sink = {.add_file = drop_file, .add_entity = drop_entity};
    struct loader loader = {.rules = rules_for_game(install->game),
                            .install = install,
                            .dictionary = &dictionary,
                            .sink = &sink};
    struct error error = {0};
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
