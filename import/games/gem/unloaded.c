/* Rulings on the files that define nothing: hidden and unused ones, and roots that come to nothing.
 */
#include "base/file_name.h"
#include "games/gem/reading.h"

/* A supplement adds to the file that has no plus in its name. */
static struct slice supplemented(struct gem *gem, struct slice path) {
    if (!gem_is_supplement(path))
        return path;
    struct slice stem = file_stem(path);
    const char *plus = stem.data + stem.size - 1;
    return arena_format(&gem->loader->arena, "%.*s%.*s", WHOLE(slice_between(path.data, plus)),
                        WHOLE(slice_between(plus + 1, path.data + path.size)));
}

/* A fragment's lines have no keys until something includes it, and bulk never has any. */
static bool has_keys(struct slice path) {
    return gem_is_sdl(path) && !gem_is_fragment_name(path) && !gem_is_bulk(path) &&
           !slice_starts_with(path, ROSTER_FOLDER);
}

/* The entity that a file would have been. */
static struct entity stand_in(struct gem *gem, const struct root *root, struct slice path,
                              enum role role) {
    static const char *const kinds[OTHER + 1] = {
        [SIDE] = "side", [BREED] = "breed", [VEHICLE] = "vehicle", [MAP_INFO] = "map"};
    if (role == ITEM)
        return gem_item_stand_in(gem, root, path);
    struct slice id = path;
    if (role == SIDE || role == VEHICLE)
        id = file_stem(path);
    else if (role == BREED)
        id = gem_breed_id(path);
    else if (role == MAP_INFO)
        id = file_name(file_folder(path));
    return (struct entity){
        .kind = dictionary_kind(gem->loader->dictionary, kinds[role] ? kinds[role] : "settings"),
        .id = id};
}

void gem_rule_on_root(struct gem *gem, const struct root *root, struct verdict verdict) {
    struct slice path = supplemented(gem, root->path);
    enum role role = has_keys(path) ? gem_role_of(path) : OTHER;
    if (slice_starts_with(path, ROSTER_FOLDER))
        gem_rule_on_roster(gem, root, path, verdict);
    const struct node *top = document_root(root->document);
    struct entity entity = stand_in(gem, root, path, role);
    struct reading reading = {.gem = gem,
                              .root = root,
                              .entity = &entity,
                              .verdict = &verdict,
                              .skips_includes = true,
                              .prefix =
                                  role == MAP_INFO ? gem_map_prefix(&entity.arena, path) : NO_SLICE,
                              .is_item = role == ITEM};
    gem_rule_on_heading(&entity, place_at(root->path, top->span > 1 ? top[1].line : 1), verdict);
    if (role < MISSION)
        gem_read_root(&reading);
    else if (has_keys(path))
        gem_read_settings_blocks(&reading);
    gem_end_reading(&reading);
    loader_emit_rulings(gem->loader, &entity);
}

struct unloaded_files {
    struct gem *gem;
    struct sdl_library library; /* which includes nothing, and whose faults nobody hears of */
};

static void rule_on_file(void *context, const struct unloaded_file *unloaded) {
    struct unloaded_files *files = context;
    struct sdl_file file = {.path = unloaded->file->path, .bytes = unloaded->bytes};
    if (!has_keys(file.path) && !slice_starts_with(file.path, ROSTER_FOLDER))
        file.bytes.size = 0;
    struct root root;
    if (gem_assemble(files->gem, &files->library, &file, true, &root))
        gem_rule_on_root(files->gem, &root, unloaded->verdict);
    gem_free_root(files->gem, &root);
}

void gem_rule_on_unloaded(struct gem *gem) {
    const struct sdl_library *loaded = &gem->files.library;
    struct unloaded_files files = {
        gem,
        {.modes = loaded->modes, .mode_count = loaded->mode_count, .encoding = loaded->encoding}};
    loader_record_rest(gem->loader, rule_on_file, &files);
    loader_check(gem->loader, !files.library.arena.out_of_memory);
    sdl_library_free(&files.library);
}
