#include "importer.h"

#include "base/os.h"
#include "engines.h"
#include "games/games.h"

static bool check_options(const char *game, const struct import_request *request,
                          struct error *error) {
    const struct game_rules *rules = rules_for_game(game);
    for (size_t i = 0; rules->modes && i < request->load.mode_count; i++) {
        const char *mode = request->load.modes[i];
        struct slice known = slice_of(rules->modes);
        struct slice word;
        while (slice_next_word(&known, &word) && !slice_equal(word, slice_of(mode)))
            continue;
        if (word.size == 0)
            return FAIL(error, "%s has no mode '%s'%s%s", game, mode,
                        rules->modes[0] ? "; --mode takes: " : ", or any other", rules->modes);
    }
    return rules->takes_scenarios || request->install.scenario_count == 0 ||
           FAIL(error, "%s has no scenarios to apply; give a mod as one more source", game);
}

bool importer_open(struct importer *importer, const struct import_request *request,
                   struct error *error) {
    os_expect_large_heap();
    struct install *install = &importer->install;
    if (!install_open(install, &request->install, error) ||
        !(check_options(install->game, request, error) ||
          install_refuse(install, &install->storage.diagnostics, error)))
        return false;
    importer->engines =
        settle_engines(rules_for_game(install->game), install, &request->load, error);
    if (!importer->engines.names)
        return false;
    importer->name = request->name
                         ? request->name
                         : install->sources.items[request->install.source_count - 1].name.data;
    return importer->name[0] != '\0' || FAIL(error, "the install needs a name; give one with --as");
}

/* The sources come first, as each file refers to its source by position. Only their base names are
 * kept, since a database may be published. */
static void record_options(struct importer *importer, const struct import_request *request,
                           struct packer *packer) {
    const struct install *install = &importer->install;
    size_t position = 0;
    for (; position < install->sources.count; position++) {
        const struct source *source = &install->sources.items[position];
        packer_add_option(packer, position, source->is_scenario ? "scenario_source" : "source",
                          source->name, false);
    }
    for (size_t i = 0; i < request->load.mode_count; i++)
        packer_add_option(packer, position++, "mode", slice_of(request->load.modes[i]), true);
    const char *default_mode = importer->loader.rules->default_mode;
    if (request->load.mode_count == 0 && default_mode)
        packer_add_option(packer, position++, "mode", slice_of(default_mode), true);
    if (request->load.assemble_all && default_mode)
        packer_add_option(packer, position++, "all", NO_SLICE, true);
    for (size_t i = 0; i < request->install.scenario_count; i++)
        packer_add_option(packer, position++, "scenario",
                          install->stored ? slice_of(request->install.scenarios[i])
                                          : install->scenarios.items[i]->path,
                          true);
    packer_add_option(packer, position++, "game", slice_of(install->game), true);
    /* What is found follows from the files, some of which the first format did not list. */
    bool is_given = request->load.engine_count > 0;
    for (struct slice rest = slice_of(importer->engines.names), name;
         slice_next_word(&rest, &name);)
        packer_add_option(packer, position++, is_given ? "engine" : "detected_engine", name,
                          is_given);
    if (importer->engines.evidence)
        packer_add_option(packer, position++, "engine_evidence",
                          slice_of(importer->engines.evidence), false);
    const char *encoding = request->install.encoding;
    if (encoding)
        packer_add_option(packer, position++, "encoding", slice_of(encoding), true);
    for (size_t i = 0; i < install->folders.count; i++) {
        struct renamed_folder folder = install->folders.items[i];
        packer_add_option(packer, position++,
                          i < request->install.folder_count ? "folder" : "detected_folder",
                          arena_format(&importer->loader.arena, "%.*s=%.*s", WHOLE(folder.standard),
                                       WHOLE(folder.actual)),
                          true);
    }
}

static bool start_loader(struct importer *importer, const struct import_request *request,
                         struct error *error) {
    const char *game = importer->install.game;
    importer->loader = (struct loader){.rules = rules_for_game(game),
                                       .install = &importer->install,
                                       .options = request->load,
                                       .engines = importer->engines.names,
                                       .dictionary = &importer->dictionary};
    importer->loader.options.encoding = importer->install.storage.encoding;
    return read_dictionary(&importer->dictionary, game, importer->engines.names, error);
}

static bool run_loader(struct loader *loader, struct sink *sink, struct error *error) {
    loader->sink = sink;
    bool ok = loader_run(loader, error);
    loader->sink = NULL;
    return ok;
}

bool importer_derive(struct importer *importer, const struct import_request *request,
                     struct sink *sink, struct error *error) {
    return start_loader(importer, request, error) && run_loader(&importer->loader, sink, error);
}

bool importer_run(struct importer *importer, const struct import_request *request, sqlite3 *db,
                  struct error *error) {
    struct store store;
    if (!store_begin(&store, db, &importer->install, request->kept, error))
        return false;
    bool ok = start_loader(importer, request, error);
    if (ok) {
        record_options(importer, request, &store.packer);
        packer_add_dictionary(&store.packer, &importer->dictionary);
        ok = run_loader(&importer->loader, &store.packer.sink, error);
    }
    if (!ok) {
        store_abandon(&store);
        return false;
    }
    packer_add_containers(&store.packer, &importer->loader);
    packer_add_diagnostics(&store.packer, &importer->loader.diagnostics);
    return store_commit(&store, importer->name, request->replace, &importer->outcome, error);
}

const struct diagnostics *importer_diagnostics(const struct importer *importer) {
    return importer->loader.files ? &importer->loader.diagnostics
                                  : &importer->install.storage.diagnostics;
}

void importer_close(struct importer *importer) {
    loader_free(&importer->loader);
    dictionary_free(&importer->dictionary);
    install_close(&importer->install);
}
