/* Which files are roots, and what each is. A fragment cannot be assembled by itself, and its
 * extension need not show that it is one, so the includes of every file are looked at first. */
#include "base/file_name.h"
#include "games/gem/gem.h"

struct graph {
    struct gem *gem;
    VECTOR(size_t) targets;
    size_t *first_target; /* for each file, and one more */
};

bool gem_is_fragment_name(struct slice path) {
    return slice_is_one_of(file_extension(path), "inc ext presets defines accuracy template");
}

static bool is_commented_out(struct slice text, const char *at) {
    const size_t farthest = 4096;
    const char *start = at;
    while (start > text.data && start[-1] != '\n' && start[-1] != '\r' &&
           (size_t)(at - start) < farthest)
        start--;
    if (!slice_find(slice_between(start, at), ';'))
        return false;
    struct sdl_lexer lexer = {start, at + 1, 1};
    struct sdl_token token = sdl_lex(&lexer);
    while (token.kind != SDL_END && token.start != at)
        token = sdl_lex(&lexer);
    return token.kind == SDL_END;
}

/* Includes inside a (mod ...) that is off count too: their files are still fragments. */
static void add_includes(struct graph *graph, const struct sdl_file *file) {
    struct gem *gem = graph->gem;
    struct install *install = gem->loader->install;
    struct slice rest = file->bytes;
    for (const char *left; (left = slice_find(rest, '('));) {
        rest = slice_between(left + 1, rest.data + rest.size);
        if (rest.size == 0 || (to_upper(rest.data[0]) != 'I' && !is_blank(rest.data[0])))
            continue;
        struct sdl_lexer lexer = {rest.data, rest.data + rest.size, 1};
        struct sdl_token keyword = sdl_lex(&lexer);
        if (keyword.kind != SDL_WORD || !slice_is(sdl_text(keyword), "include") ||
            is_commented_out(file->bytes, left))
            continue;
        struct slice path = sdl_resolve_path(&gem->scratch, file->path, sdl_text(sdl_lex(&lexer)));
        const struct game_file *target = path.data ? install_find(install, path) : NULL;
        if (target)
            loader_check(gem->loader,
                         VECTOR_PUSH(graph->targets, (size_t)(target - install->files.items)));
    }
}

static void mark_reached(struct graph *graph, size_t start, bool *is_reached) {
    VECTOR(size_t) pending = {0};
    is_reached[start] = true;
    for (size_t file = start;; file = pending.items[--pending.count]) {
        for (size_t i = graph->first_target[file]; i < graph->first_target[file + 1]; i++) {
            size_t target = graph->targets.items[i];
            if (!is_reached[target])
                is_reached[target] = loader_check(graph->gem->loader, VECTOR_PUSH(pending, target));
        }
        if (pending.count == 0)
            break;
    }
    memory_free(pending.items);
}

static bool stands_alone(const struct game_file *file) {
    return !file->hidden_by && !file->is_supplement && gem_is_sdl(file->path);
}

void gem_find_roots(struct gem *gem, bool *is_root) {
    struct loader *loader = gem->loader;
    const struct game_file *files = loader->install->files.items;
    size_t count = loader->install->files.count;
    struct graph graph = {.gem = gem,
                          .first_target = loader_allocate(loader, (count + 1) * sizeof(size_t))};
    bool *is_included = loader_allocate(loader, count);
    bool *is_reached = loader_allocate(loader, count);
    if (!graph.first_target || !is_included || !is_reached)
        return;

    for (size_t i = 0; i < count; i++) {
        for (const struct sdl_file *part =
                 stands_alone(&files[i]) ? gem_files_read(&gem->files, &files[i]) : NULL;
             part; part = part->supplement)
            add_includes(&graph, part);
        graph.first_target[i + 1] = graph.targets.count;
    }
    for (size_t i = 0; i < graph.targets.count; i++)
        is_included[graph.targets.items[i]] = true;

    /* The second round finds files that only include one another, so that their cycle is reported.
     */
    for (int round = 0; round < 2; round++) {
        for (size_t i = count; i-- > 0;) {
            bool is_fragment = gem_is_fragment_name(files[i].path);
            if (!stands_alone(&files[i]) ||
                (round == 0 ? is_included[i] : is_reached[i] || is_fragment))
                continue;
            is_root[i] = !is_fragment;
            mark_reached(&graph, i, is_reached);
        }
    }
    memory_free(graph.targets.items);
}

/* Location decides meaning. */
enum role gem_role_of(struct slice path) {
    static const struct {
        const char *prefix, *suffix;
        enum role role;
    } places[] = {
        {"set/stuff/", ".fsm", OTHER},
        {"set/stuff/", "", ITEM},
        {"set/multiplayer/armies/", ".set", SIDE},
        {"set/side/", ".set", SIDE},
        {"set/breed/", ".set", BREED},
        {"entity/-vehicle/", ".def", VEHICLE},
        {ROSTER_FOLDER, ".set", ROSTER},
        {"map/multi/", ".info", MAP_INFO},
        {"map/multi/", ".mi", MISSION},
        {"", ".mi", SCRIPT},
        {"set/interaction_", "", SCRIPT},
    };
    size_t i = 0;
    while (i < COUNT_OF(places) &&
           !(slice_starts_with(path, places[i].prefix) && slice_ends_with(path, places[i].suffix)))
        i++;
    enum role role = i < COUNT_OF(places) ? places[i].role : OTHER;
    if ((role == MISSION || role == MAP_INFO) && slice_is(file_folder(path), "map/multi"))
        return role == MISSION ? SCRIPT : OTHER;
    return role;
}

bool gem_assemble(struct gem *gem, struct sdl_library *library, struct sdl_file *file,
                  bool wants_origins, struct root *root) {
    struct loader *loader = gem->loader;
    struct sdl_assembly assembly = {
        .library = library, .root = file, .wants_origins = wants_origins};
    struct document_source source = {&sdl_format, file->bytes, file->path, loader->options.encoding,
                                     library ? &assembly : NULL};
    struct document *document = memory_zeroed(1, sizeof *document);
    bool ok = document && document_read(document, source, &loader->install->storage.decoder);
    *root =
        (struct root){file->path, file, document, assembly.origins.items, assembly.is_incomplete};
    return loader_check(loader, ok);
}

void gem_free_root(struct gem *gem, struct root *root) {
    if (root->document)
        document_free(root->document);
    memory_free(root->document);
    memory_free(root->origins);
    root->document = NULL;
    root->origins = NULL;
    gem->latest_expansion = NULL; /* its memory may be used again */
}
