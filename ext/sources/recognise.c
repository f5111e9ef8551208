#include "sources/recognise.h"

#include "base/file_name.h"
#include "sources/foreign_archive.h"
#include "sources/layout.h"

static const struct layout *const layouts[] = {&ta_layout, &ts_layout, &gem_layout};

enum { MOST_ROOTS_LISTED = 12 };

/* What one source holds of one game. */
struct survey {
    enum evidence evidence;
    VECTOR(struct slice) roots;
};

static bool survey_source(const struct source *source, const struct layout *layout,
                          struct survey *survey) {
    struct container *container = source->container;
    for (size_t i = 0; i < container->members.count; i++) {
        struct slice root;
        enum evidence evidence = layout->recognise(container, &container->members.items[i], &root);
        /* Faint evidence says where the game is only if nothing else does. */
        if (evidence == NO_EVIDENCE || (evidence == FAINT_EVIDENCE && survey->evidence > evidence))
            continue;
        if (survey->evidence == FAINT_EVIDENCE && evidence > FAINT_EVIDENCE)
            survey->roots.count = 0;
        survey->evidence = evidence > survey->evidence ? evidence : survey->evidence;
        size_t count = survey->roots.count;
        if ((count == 0 || !slice_equal(root, survey->roots.items[count - 1])) &&
            !VECTOR_PUSH(survey->roots, root))
            return false;
        if (evidence == STRONG_EVIDENCE && root.size == 0)
            break; /* nothing outranks that */
    }
    return true;
}

/* The roots are in listing order, so those inside another are next to it. */
static void keep_outermost_roots(struct survey *survey) {
    struct slice *roots = survey->roots.items;
    size_t kept = 0;
    for (size_t i = 0; i < survey->roots.count; i++) {
        while (kept > 0 && file_is_below(roots[kept - 1], roots[i]))
            kept--;
        if (kept == 0 || !(file_is_below(roots[i], roots[kept - 1]) ||
                           slice_equal_nocase(roots[i], roots[kept - 1])))
            roots[kept++] = roots[i];
    }
    survey->roots.count = kept;
}

static bool choose_root(const struct install *install, struct source *source, struct survey *survey,
                        struct error *error) {
    /* A stored source has one root, but may lack the files that showed where it is. */
    if (!install->layout->has_packages && stored_root(source->container, &source->root))
        return true;
    keep_outermost_roots(survey);
    if (install->stored && survey->roots.count > 1)
        survey->roots.count = 0;
    if (survey->roots.count <= 1) {
        source->root = survey->roots.count ? survey->roots.items[0] : NO_SLICE;
        return true;
    }
    error_set(error,
              "%s holds several games or mods; %sname one of these folders:", source->argument,
              source->container->type == &zip_container ? "unzip it and " : "");
    for (size_t i = 0; i < survey->roots.count && i < MOST_ROOTS_LISTED; i++)
        error_set(error, "%s%s %.*s", error->message, i ? "," : "", BRIEF(survey->roots.items[i]));
    return FAIL(error, "%s%s", error->message,
                survey->roots.count > MOST_ROOTS_LISTED ? ", ..." : "");
}

static bool fail_unknown_game(const char *game, struct error *error) {
    error_set(error, "unknown game '%s'; --game takes one of:", game);
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        error_set(error, "%s %s", error->message, layouts[i]->games);
    return false;
}

static bool fail_unrecognised(const struct install *install, struct error *error) {
    error_set(error, "no game recognised in %s%s. Looked for", install->sources.items[0].argument,
              install->sources.count > 1 ? " or the other sources" : "");
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        error_set(error, "%s%s %s", error->message, i ? ";" : "", layouts[i]->looked_for);
    return FAIL(error, "%s. Name the game with --game", error->message);
}

/* `surveys` has a row for each layout and a column for each source. */
static bool choose_layout(struct install *install, const struct install_options *options,
                          const struct survey *surveys, size_t *chosen, struct error *error) {
    enum evidence best = NO_EVIDENCE;
    const struct layout *rival = NULL;
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        enum evidence evidence = NO_EVIDENCE;
        for (size_t j = 0; j < install->sources.count; j++)
            if (surveys[i * install->sources.count + j].evidence > evidence)
                evidence = surveys[i * install->sources.count + j].evidence;
        if (options->game)
            evidence = slice_is_one_of(slice_of(options->game), layouts[i]->games) ? STRONG_EVIDENCE
                                                                                   : NO_EVIDENCE;
        if (evidence > best) {
            best = evidence;
            install->layout = layouts[i];
            *chosen = i;
            rival = NULL;
        } else if (evidence == best && best != NO_EVIDENCE) {
            rival = layouts[i];
        }
    }
    if (rival)
        return FAIL(error,
                    "more than one game recognised: found %s, and also %s. Choose with --game",
                    install->layout->looked_for, rival->looked_for);
    if (install->layout)
        return true;
    if (options->game)
        return fail_unknown_game(options->game, error);
    return options->only_files || fail_unrecognised(install, error);
}

/* A source with nothing of any game in sight may have it all in an archive. */
static bool check_unpacked(const struct install *install, const struct install_options *options,
                           const struct survey *surveys, struct error *error) {
    for (size_t i = 0; !install->stored && i < install->sources.count; i++) {
        const struct source *source = &install->sources.items[i];
        bool has_files = options->only_files && !source->is_lone_file;
        for (size_t j = 0; j < COUNT_OF(layouts); j++)
            has_files |= surveys[j * install->sources.count + i].evidence > NO_EVIDENCE;
        if (!has_files && !check_holds_no_foreign_archive(source->container, error))
            return FAIL(error, "cannot read %s: %s", source->argument, error->message);
    }
    return true;
}

bool recognise_game(struct install *install, const struct install_options *options,
                    struct error *error) {
    size_t sources = install->sources.count;
    size_t count = COUNT_OF(layouts) * sources;
    struct survey *surveys = memory_zeroed(count, sizeof *surveys);
    if (!surveys)
        return fail_out_of_memory(error);

    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = survey_source(&install->sources.items[i % sources], layouts[i / sources],
                           &surveys[i]) ||
             fail_out_of_memory(error);
    size_t chosen = 0;
    ok = ok && check_unpacked(install, options, surveys, error) &&
         choose_layout(install, options, surveys, &chosen, error);
    for (size_t i = 0; ok && install->layout && i < sources; i++)
        ok =
            choose_root(install, &install->sources.items[i], &surveys[chosen * sources + i], error);

    for (size_t i = 0; i < count; i++)
        memory_free(surveys[i].roots.items);
    memory_free(surveys);
    return ok;
}
