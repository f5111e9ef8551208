#include "sources/ts_files.h"

#include "base/file_name.h"
#include "sources/mix.h"
#include "sources/peek.h"

#define STANDARD_NAMES                                                                             \
    "rules.ini langrule.ini firestrm.ini langfs.ini mplayer.ini mplayerfs.ini art.ini artfs.ini "  \
    "ai.ini aifs.ini battle.ini battlefs.ini mission.ini mission1.ini sound.ini sound01.ini "      \
    "theme.ini theme01.ini tutorial.ini temperat.ini snow.ini mpmaps.ini " TS_SETTINGS " "         \
    "missions.pkt multi01.pkt rulesmd.ini artmd.ini aimd.ini battlemd.ini missionmd.ini "          \
    "soundmd.ini thememd.ini mpmodes.ini mpmodesmd.ini missionsmd.pkt"

bool ts_is_map(struct slice path) {
    return slice_is_one_of(file_extension(path), "map mpr yrm");
}

bool ts_is_map_list(struct slice path) {
    return slice_ends_with(path, ".pkt") || slice_is(file_name(path), "mpmaps.ini");
}

bool ts_is_text_file(struct slice path) {
    return slice_ends_with(path, ".ini") || ts_is_map(path) || ts_is_map_list(path);
}

bool ts_is_standard_name(struct slice name) {
    return slice_is_one_of(name, STANDARD_NAMES);
}

bool ts_is_settings_name(struct slice name) {
    return slice_is_one_of(name, "sun.ini ra2.ini ra2md.ini ra2mo.ini settings.ini spawn.ini "
                                 "keyboard.ini keyboardmd.ini wolinfo.ini ddraw.ini desktop.ini");
}

bool ts_is_searched(const struct install *install, struct slice path) {
    struct slice folder = file_folder(path);
    bool is_searched = folder.size == 0;
    for (size_t i = 0; !is_searched && i < install->search_folders.count; i++)
        is_searched = slice_equal_nocase(folder, install->search_folders.items[i]);
    return is_searched;
}

struct slice ts_file_key(struct install *install, struct slice path) {
    if (!ts_is_searched(install, path) || mix_is_unnamed(path))
        return path;
    return arena_copy(&install->storage.arena, slice_of(mix_id_of(file_name(path)).digits));
}

const struct game_file *ts_find_file(struct install *install, struct slice name) {
    struct game_file *file = (struct game_file *)install_find(install, name);
    if (file && mix_is_unnamed(file->path))
        file->path = arena_copy(&install->storage.arena, file_name(name));
    return file;
}

static void find_with_extension(struct install *install, struct slice stem, const char *extension) {
    ts_find_file(install, arena_format(&install->storage.arena, "%.*s.%s", WHOLE(stem), extension));
}

/* The values of one section of a file, or one key of all its sections, are the names of files. */
static void name_listed_files(struct install *install, const struct game_file *file,
                              const char *section_name, const char *key_name) {
    struct peek peek;
    const struct node *root = peek_open(&peek, install, file, &ini_format);
    FOR_EACH_SECTION (section, root) {
        FOR_EACH_KEY (key,
                      !section_name || slice_is(section->name, section_name) ? section : NULL) {
            if (key_name && !slice_is(key->name, key_name))
                continue;
            struct slice name = file_with_slashes(&install->storage.arena, key->value);
            if (slice_find(file_name(name), '.'))
                ts_find_file(install, file_name(name));
            else
                find_with_extension(install, file_name(name), "map");
        }
    }
    peek_close(&peek);
}

static bool is_unnamed_winner(const struct game_file *file) {
    return !file->hidden_by && mix_is_unnamed(file->path);
}

/* Copies of one file share a hash, so any copy that has a name gives it to the others. */
static void share_names(struct install *install) {
    struct game_file *files = install->files.items;
    for (size_t i = 0; i < install->files.count; i++)
        if (files[i].hidden_by && !mix_is_unnamed(files[i].path))
            ts_find_file(install, files[i].path);
    for (size_t i = 0; i < install->files.count; i++)
        if (files[i].hidden_by && mix_is_unnamed(files[i].path))
            files[i].path = file_name(files[i].hidden_by->path);
}

void ts_name_members(struct install *install) {
    bool any_unnamed = false;
    for (size_t i = 0; i < install->files.count; i++)
        any_unnamed |= is_unnamed_winner(&install->files.items[i]);
    struct slice name;
    for (struct slice rest = SLICE(STANDARD_NAMES); any_unnamed && slice_next_word(&rest, &name);)
        ts_find_file(install, name);

    for (size_t i = 0; any_unnamed && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (is_unnamed_winner(file) &&
            slice_is_one_of(file_extension(file->container->name), "mmx yro")) {
            find_with_extension(install, file_stem(file->container->name), "map");
            find_with_extension(install, file_stem(file->container->name), "pkt");
        }
    }
    for (size_t i = 0; any_unnamed && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        name = file_name(file->path);
        if (ts_is_map_list(name))
            name_listed_files(install, file, "MultiMaps", NULL);
        else if (slice_is(name, TS_SETTINGS))
            name_listed_files(install, file, "Files", NULL);
        else if (slice_starts_with(name, "battle") && slice_ends_with(name, ".ini"))
            name_listed_files(install, file, NULL, "Scenario");
    }
    share_names(install);
}
