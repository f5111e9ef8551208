#include "engines.h"

#include "games/games.h"
#include "store/statements.h"

/* The IDs of one game's fields are far from those of the next. */
enum { FIELDS_OF_A_GAME = 1 << 16 };

static const struct engine *find_engine(const struct game_rules *rules, const char *game,
                                        const char *name) {
    for (const struct engine *engine = rules->engines; engine->name; engine++)
        if (slice_is_one_of(slice_of(game), engine->games) &&
            slice_is(slice_of(name), engine->name))
            return engine;
    return NULL;
}

static bool check_engines(const struct game_rules *rules, const char *game,
                          const struct load_options *options, struct error *error) {
    for (size_t i = 0; i < options->engine_count; i++) {
        const struct engine *engine = find_engine(rules, game, options->engines[i]);
        const struct engine *first = find_engine(rules, game, options->engines[0]);
        if (engine && engine != first && !(engine->combines && first->combines))
            return FAIL(error, "the engines %s and %s do not go together", first->name,
                        engine->name);
        if (engine)
            continue;
        error_set(error, "%s has no engine '%s'; --engine takes:", game, options->engines[i]);
        for (engine = rules->engines; engine->name; engine++)
            if (find_engine(rules, game, engine->name) == engine)
                error_set(error, "%s %s", error->message, engine->name);
        return false;
    }
    return true;
}

/* In the order of the rules, each once. */
static const char *join_engines(const struct game_rules *rules, struct install *install,
                                const struct load_options *options) {
    struct slice names = SLICE("");
    for (const struct engine *engine = rules->engines; engine->name; engine++) {
        bool is_given = false;
        for (size_t i = 0; i < options->engine_count; i++)
            is_given |= find_engine(rules, install->game, options->engines[i]) == engine;
        if (is_given)
            names = arena_format(&install->storage.arena, "%s%s%s", names.data,
                                 names.size ? " " : "", engine->name);
    }
    return names.data;
}

struct engine_choice settle_engines(const struct game_rules *rules, struct install *install,
                                    const struct load_options *options, struct error *error) {
    struct engine_choice choice = {0};
    if (options->engine_count && check_engines(rules, install->game, options, error))
        return (struct engine_choice){.names = join_engines(rules, install, options)};
    if (options->engine_count && !install_refuse(install, &install->storage.diagnostics, error))
        return choice;
    choice.names = rules->choose_engines(install, &choice.evidence);
    /* The evidence may have been in a file whose bytes are not stored. */
    if (!choice.evidence && options->found_earlier.evidence)
        choice = options->found_earlier;
    if (choice.evidence)
        diagnose(&install->storage.diagnostics, SEVERITY_NOTE, "engine-chosen", NOWHERE,
                 "read for %s, as %s; --engine names another engine", choice.names,
                 choice.evidence);
    return choice;
}

static bool read_file(struct dictionary *dictionary, const struct game_rules *rules,
                      const char *name, bool is_active, struct error *error) {
    struct slice path =
        arena_format(&dictionary->arena, "dictionaries/%s/%s.tsv", rules->dictionaries, name);
    return dictionary_read(dictionary, find_engine(rules, dictionary->game, name) ? name : NULL,
                           slice_of(database_script(path.data)), is_active, error);
}

bool read_dictionary(struct dictionary *dictionary, const char *game, const char *engines,
                     struct error *error) {
    const struct game_rules *rules = rules_for_game(game);
    *dictionary = (struct dictionary){.game = game,
                                      .type_names = rules->field_types,
                                      .next_id = (int64_t)number_of_game(game) * FIELDS_OF_A_GAME};
    bool ok = read_file(dictionary, rules, rules->common_dictionary, true, error);
    for (const struct engine *engine = rules->engines; ok && engine->name; engine++)
        if (slice_is_one_of(slice_of(game), engine->games) &&
            strcmp(engine->name, rules->common_dictionary) != 0)
            ok = read_file(dictionary, rules, engine->name,
                           slice_is_one_of(slice_of(engine->name), engines), error);
    return ok;
}
