/* One run of a game's rules, and what is checked when it is over. */
#include "model/loader.h"

#include "base/hash.h"
#include "sources/layout.h"

bool load_options_have_mode(const struct load_options *options, const char *mode) {
    for (size_t i = 0; i < options->mode_count; i++)
        if (strcmp(options->modes[i], mode) == 0)
            return true;
    return false;
}

bool loader_has_failed(const struct loader *loader) {
    return loader->sink_failed || loader->arena.out_of_memory;
}

void loader_free_map(struct loader *loader, struct name_map *map) {
    loader_check(loader, !map->out_of_memory);
    name_map_free(map);
}

/* Warns of each source that gives the game nothing to read. False if nothing at all is loaded. */
static bool check_contributions(struct loader *loader) {
    const struct install *install = loader->install;
    bool *contributes = loader_allocate(loader, install->sources.count * sizeof *contributes);
    bool any_loaded = false;
    for (size_t i = 0; contributes && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        any_loaded |= loader_is_loaded(loader, file);
        /* An empty file loads nothing, but it does hide something. */
        if (loader_is_loaded(loader, file))
            contributes[file->source - install->sources.items] = true;
        else if (file->hidden_by && file->hidden_by->source != file->source)
            contributes[file->hidden_by->source - install->sources.items] = true;
    }
    /* A stored source may have hidden art, of which nothing was kept. */
    for (size_t i = 0; any_loaded && !install->stored && i < install->sources.count; i++)
        if (!contributes[i])
            WARN(loader, "source-unused", NOWHERE,
                 "the game reads no text file from %.*s; the files view says why",
                 BRIEF(install->sources.items[i].name));
    return any_loaded;
}

static bool has_finding(const struct diagnostics *findings, const char *code, struct slice file) {
    for (size_t i = 0; i < findings->list.count; i++)
        if (slice_equal(findings->list.items[i].place.file, file) &&
            strcmp(findings->list.items[i].code, code) == 0)
            return true;
    return false;
}

/* The findings about what was never read, but for those that have been made again. */
static void carry_findings_over(struct loader *loader, const struct diagnostics *findings) {
    const struct diagnostics *again = &loader->install->storage.diagnostics;
    for (size_t i = 0; i < findings->list.count; i++)
        if (!has_finding(again, findings->list.items[i].code, findings->list.items[i].place.file))
            diagnostics_add(&loader->diagnostics, findings->list.items[i]);
}

/* One that is carried over has only its finished message, so none of its kind goes by its texts. */
static void settle_identities(struct loader *loader) {
    for (size_t i = 0; i < loader->diagnostics.list.count; i++) {
        struct diagnostic *found = &loader->diagnostics.list.items[i];
        if (is_about_the_unread(found))
            found->cause = found->identity = hash_name(slice_of(found->code), false, 0);
        /* The key alone is not the cause of these: its value is. */
        if (slice_is_one_of(slice_of(found->code),
                            "number-misread number-overflow key-overwritten"))
            found->cause = found->identity;
        landmarks_apply(&loader->landmarks, found, file_key(loader->install, found->place.file));
    }
}

static bool check_loaded(struct loader *loader, bool any_loaded, struct error *error) {
    const struct install *install = loader->install;
    /* A failed sink has the better message, and gives it when it is closed. */
    if (any_loaded || loader->sink_failed)
        return true;
    error_set(error,
              "nothing loads from %s: it has no text file that the game reads. Looked for %s; if "
              "it is another game, name it with --game",
              install->sources.items[install->sources.count - 1].argument,
              install->layout->looked_for);
    return install_refuse(install, &loader->diagnostics, error);
}

bool loader_run(struct loader *loader, struct error *error) {
    struct install *install = loader->install;
    if (!loader_open_files(loader))
        return fail_out_of_memory(error);
    for (size_t i = 0; i < install->storage.diagnostics.list.count; i++)
        diagnostics_add(&loader->diagnostics, install->storage.diagnostics.list.items[i]);
    if (install->stored)
        carry_findings_over(loader, &install->stored->findings);
    loader->rules->load(loader);
    loader_record_rest(loader, NULL, NULL);
    links_finish(loader);
    bool ok = install_check_unlocked(install, error) &&
              check_loaded(loader, check_contributions(loader), error);
    diagnostics_sort(&loader->diagnostics);
    settle_identities(loader);

    if (loader->arena.out_of_memory || loader->diagnostics.arena.out_of_memory ||
        loader->dictionary->arena.out_of_memory || install->storage.arena.out_of_memory ||
        loader->landmarks.arena.out_of_memory)
        return fail_out_of_memory(error);
    return ok;
}

void loader_free(struct loader *loader) {
    loader_free_files(loader);
    name_map_free(&loader->entity_names);
    links_free(&loader->links);
    spelling_free(&loader->spelling);
    landmarks_free(&loader->landmarks);
    memory_free(loader->notes.items);
    buffer_free(&loader->row);
    diagnostics_free(&loader->diagnostics);
    arena_free(&loader->arena);
}
