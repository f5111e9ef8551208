#include "sources/gem_files.h"

#include "assemble/sdl.h"
#include "base/file_name.h"

#define SDL_EXTENSIONS                                                                             \
    "set inc def ext info mi dl weapon ammo pattern grenade mine hand item grn presets defines "   \
    "accuracy reg fsm template patch"
#define NOT_SDL_EXTENSIONS "bzc txt lng lua json xml md pot png tga dds jpg wav ogg zip pak db ini"

struct gem_file {
    struct sdl_file sdl;
    struct buffer bytes;
    bool is_tried, is_read;
};

bool gem_is_sdl(struct slice path) {
    /* Most files are these, and each is asked about several times. */
    if (slice_starts_with(path, "set/") && slice_ends_with(path, ".set"))
        return true;
    if (slice_starts_with(path, "shader/") || slice_is(path, "map/multi/pattern.info") ||
        slice_is(path, "map/multi/ranked.info"))
        return false;
    /* Under set/ the extension means little: most guns have none. */
    return slice_starts_with(path, "set/")
               ? !slice_is_one_of(file_extension(path), NOT_SDL_EXTENSIONS)
               : slice_is_one_of(file_extension(path), SDL_EXTENSIONS);
}

bool gem_is_supplement(struct slice path) {
    return slice_ends_with(file_stem(path), "+");
}

static struct sdl_file *read_one(struct gem_files *files, const struct game_file *file) {
    struct gem_file *known = &files->files[file - files->install->files.items];
    if (!known->is_tried) {
        struct error error;
        error.out_of_memory = false;
        known->is_tried = true;
        known->is_read = game_file_read(file, MAX_TEXT_FILE_BYTES, &known->bytes, &error);
        known->sdl = (struct sdl_file){.path = file->path, .bytes = buffer_slice(&known->bytes)};
        files->library.arena.out_of_memory |= error.out_of_memory;
    }
    return known->is_read ? &known->sdl : NULL;
}

struct sdl_file *gem_files_read(struct gem_files *files, const struct game_file *file) {
    struct sdl_file *first = file ? read_one(files, file) : NULL;
    for (struct sdl_file *last = first; last && (file = file->supplement);) {
        last->supplement = read_one(files, file);
        last = last->supplement ? last->supplement : last;
    }
    return first;
}

const struct sdl_file *gem_files_used(const struct gem_files *files, const struct game_file *file) {
    const struct sdl_file *known = &files->files[file - files->install->files.items].sdl;
    return known->is_used ? known : NULL;
}

static struct sdl_file *find(void *context, struct slice path) {
    struct gem_files *files = context;
    return gem_files_read(files, install_find(files->install, path));
}

bool gem_files_open(struct gem_files *files, struct install *install, const char *const *modes,
                    size_t mode_count, struct error *error) {
    static const char *const default_modes[] = {SDL_DEFAULT_MODE};
    *files = (struct gem_files){.library = {.find = find,
                                            .context = files,
                                            .modes = mode_count ? modes : default_modes,
                                            .mode_count = mode_count ? mode_count : 1},
                                .install = install,
                                .files = memory_zeroed(install->files.count, sizeof *files->files)};
    return files->files || fail_out_of_memory(error);
}

void gem_files_close(struct gem_files *files) {
    sdl_library_free(&files->library);
    for (size_t i = 0; files->files && i < files->install->files.count; i++)
        buffer_free(&files->files[i].bytes);
    memory_free(files->files);
}

bool gem_files_print(struct gem_files *files, struct slice path, struct buffer *out,
                     struct error *error) {
    struct install *install = files->install;
    const struct game_file *file =
        install_find(install, file_with_slashes(&install->storage.arena, path));
    struct sdl_file *root = gem_files_read(files, file);
    if (files->library.arena.out_of_memory || install->storage.arena.out_of_memory)
        return fail_out_of_memory(error);
    if (!root)
        return FAIL(error, file ? "cannot read %.*s" : "the game has no file %.*s", BRIEF(path));
    return sdl_print(&files->library, root, out, error);
}

bool gem_print_assembled(struct install *install, struct slice path, const char *const *modes,
                         size_t mode_count, struct buffer *out, struct error *error) {
    struct gem_files files;
    bool ok = gem_files_open(&files, install, modes, mode_count, error) &&
              gem_files_print(&files, path, out, error);
    if (ok)
        gem_check_modes(&files, &install->storage.diagnostics);
    sdl_library_summarise(&files.library, &install->storage.decoder, &install->storage.diagnostics);
    gem_files_close(&files);
    return ok;
}
