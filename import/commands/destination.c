#include "commands/destination.h"

#include "base/file_name.h"
#include "sources/gem_files.h"
#include "sources/ta_folders.h"
#include "sources/ts_archives.h"
#include "sources/ts_files.h"

/* No game reads the first kind. The second it reads only in the folders that follow. */
#define REPORT_EXTENSIONS "html htm md markdown csv tsv sarif"
#define PLAIN_EXTENSIONS "txt json log out diff patch"
#define OPEN_FOLDERS "ai camps set entity properties map interface"

#define ARCHIVE_EXTENSIONS "hpi ufo ccx gp3 kmp mix pak pat"
/* What games load, and rtsql does not parse. */
#define ASSET_EXTENSIONS                                                                           \
    "3do bos cob gaf gui tnt pcx pal fnt wav shp vxl hva csf aud mdl ply mtl anm dds tga lng pot"

/* A folder with one of these in it is a game or mod. */
#define SIGNS_OF_A_GAME "units weapons gamedata mod.info set entity properties"
#define SIGNS_OF_SET "stuff breed multiplayer"

/* ---- What the command line names ---- */

static bool is_among(const char *path, const struct words *paths) {
    for (size_t i = 0; i < paths->count; i++)
        if (os_is_same_file(path, paths->items[i]))
            return true;
    return false;
}

static bool is_source(const struct arguments *arguments, const char *path) {
    /* Beside a database, the other words are names of installs. */
    return !database_is_at(arguments->operands.items[0]) &&
           (is_among(path, &arguments->operands) || is_among(path, &arguments->bases) ||
            is_among(path, &arguments->scenarios) ||
            (arguments->since && os_is_same_file(path, arguments->since)) ||
            (arguments->mod && os_is_same_file(path, arguments->mod)));
}

static bool is_inside_source(const struct arguments *arguments, struct slice path,
                             struct arena *arena) {
    for (struct slice folder = file_folder(path); folder.size; folder = file_folder(folder))
        if (is_source(arguments, arena_copy(arena, folder).data))
            return true;
    return false;
}

/* ---- What a file's name and content say ---- */

static bool is_journal(struct slice path, struct arena *arena) {
    const char *dash = strrchr(path.data, '-');
    return dash && slice_is_one_of(slice_of(dash), "-journal -wal -shm") &&
           database_is_at(arena_copy(arena, slice_between(path.data, dash)).data);
}

static bool is_document(struct slice path) {
    return slice_is_one_of(file_extension(path), REPORT_EXTENSIONS " " PLAIN_EXTENSIONS);
}

static bool has_game_name(struct slice name) {
    return !is_document(name) &&
           (ta_is_text_file(name) || ts_is_text_file(name) || ts_is_archive(name) ||
            gem_is_sdl(name) ||
            slice_is_one_of(file_extension(name), "zip " ARCHIVE_EXTENSIONS " " ASSET_EXTENSIONS));
}

/* Binary data, or SDL, whose files often have no extension. rtsql writes neither. */
static bool has_game_content(const char *path) {
    struct error ignored = {0};
    struct os_file file = {0};
    char bytes[1024];
    struct slice start = {bytes, 0};
    if (os_open(path, &file, &ignored)) {
        size_t size = file.size < sizeof bytes ? (size_t)file.size : sizeof bytes;
        start.size = os_read(&file, 0, bytes, size, &ignored) ? size : 0;
    }
    os_close(&file);
    struct slice text = slice_trim(start);
    bool is_sarif = slice_starts_with(text, "{\"$schema\"");
    return slice_find(start, '\0') ||
           (text.size && slice_find(SLICE("{(;"), text.data[0]) && !is_sarif);
}

/* ---- What the folders above it say ---- */

struct search {
    const char *signs;
    struct slice except;
    bool has_found;
};

static bool look_for_sign(void *context, const char *entry, enum os_kind kind) {
    (void)kind;
    struct search *search = context;
    struct slice name = slice_of(entry);
    search->has_found = (slice_is_one_of(name, search->signs) ||
                         slice_is_one_of(file_extension(name), ARCHIVE_EXTENSIONS)) &&
                        !slice_equal(name, search->except);
    return !search->has_found;
}

static bool holds_sign(struct slice folder, struct search search, struct arena *arena) {
    struct error ignored = {0};
    os_list_folder(arena_format(arena, "%.*s/", WHOLE(folder)).data, look_for_sign, &search,
                   &ignored);
    return search.has_found;
}

/* Folders called ai or set are common elsewhere, so the name is not enough. */
static bool belongs_to_game(const struct arguments *arguments, struct slice folder,
                            struct arena *arena) {
    struct slice name = file_name(folder);
    return is_inside_source(arguments, folder, arena) ||
           holds_sign(file_folder(folder), (struct search){SIGNS_OF_A_GAME, name, false}, arena) ||
           (slice_is(name, "set") &&
            holds_sign(folder, (struct search){.signs = SIGNS_OF_SET}, arena));
}

/* The folder above `path` in which a game would read it, or else nothing. */
static struct slice game_folder_of(const struct arguments *arguments, struct slice path,
                                   struct arena *arena) {
    bool is_report = slice_is_one_of(file_extension(path), REPORT_EXTENSIONS);
    for (struct slice folder = file_folder(path); folder.size; folder = file_folder(folder)) {
        struct slice name = file_name(folder);
        if (slice_is_one_of(name, OPEN_FOLDERS) &&
            (!is_report || gem_is_sdl(slice_between(name.data, path.data + path.size))) &&
            belongs_to_game(arguments, folder, arena))
            return name;
    }
    return NO_SLICE;
}

static bool check_destination(const struct arguments *arguments, struct arena *arena,
                              struct error *error) {
    const char *path = arguments->output;
    struct error ignored = {0};
    struct os_status status;
    struct slice real;
    /* A pipe or device replaces nothing, and opening explains any other trouble. */
    if (!path || strcmp(path, "-") == 0 ||
        (os_inspect(path, &status, &ignored) && status.kind != OS_FILE) ||
        !os_future_path(path, arena, &real, &ignored))
        return true;

    if (database_is_at(path) || database_is_at(real.data))
        return FAIL(error, "%s is a database, and the output would overwrite it", path);
    if (is_journal(real, arena))
        return FAIL(error, "%s is part of a database, and the output would overwrite it", path);
    if (is_source(arguments, path) || is_among(path, &arguments->rules))
        return FAIL(error, "%s is read by this command, and the output would overwrite it", path);
    if (has_game_name(file_name(real)))
        return FAIL(error, "%s is the name of a game's file; give the output another", path);
    if (!is_document(real) && has_game_content(real.data))
        return FAIL(error, "%s may be a game's file, and the output would overwrite it", path);
    struct slice folder = game_folder_of(arguments, real, arena);
    if (folder.size)
        return FAIL(error, "%s is in a game's %.*s folder, where the game may read it", path,
                    WHOLE(folder));
    if (!is_document(real) && file_extension(real).size && is_inside_source(arguments, real, arena))
        return FAIL(error,
                    "%s is inside a source, where an output's name must end in .html, .md, .csv, "
                    ".json, .sarif or .txt",
                    path);
    return true;
}

bool open_output(const struct arguments *arguments, struct output *output, struct error *error) {
    struct arena arena = {0};
    bool ok = check_destination(arguments, &arena, error) &&
              (!arena.out_of_memory || fail_out_of_memory(error));
    arena_free(&arena);
    return ok && output_open(output, arguments->output, error);
}
