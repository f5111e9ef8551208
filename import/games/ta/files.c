/* Which files the game reads, and as what. */
#include "base/file_name.h"
#include "games/ta/ta.h"

enum { ANY_DEPTH = -1 };

static const struct location {
    enum ta_role role;
    int subfolders;
    const char *games, *folder, *extension;
    const char *names; /* of the files, or of the subfolder if there is one; NULL for any */
} locations[] = {
    {ROLE_UNIT, 0, "ta tak", "units", ".fbi", NULL},
    {ROLE_WEAPONS, 0, "ta", "weapons", ".tdf", NULL},
    {ROLE_FEATURES, ANY_DEPTH, "ta tak", "features", ".tdf", NULL},
    {ROLE_MENU, 0, "ta", "download", ".tdf", NULL},
    {ROLE_MENU, 1, "tak", "canbuild", ".tdf", NULL},
    {ROLE_SOUND_CLASSES, 0, "ta", "gamedata", ".tdf", "sound"},
    {ROLE_SOUND_CLASSES, 1, "tak", "gamedata", ".tdf", "soundclasses"},
    {ROLE_MAP, 0, "ta tak", "maps", ".ota", NULL},
    {ROLE_MAP, 0, "tak", "missions", ".ota", NULL},
    {ROLE_OTHER, 0, "ta tak", "gamedata", ".tdf",
     "sidedata moveinfo allsound meteor translate los help category version"},
    {ROLE_OTHER, 0, "ta tak", "camps", ".tdf", NULL},
    {ROLE_OTHER, 1, "ta tak", "camps", ".tdf", "useonly"},
};

static bool is_at(const struct install *install, const struct location *location,
                  struct slice path) {
    if (!slice_ends_with(path, location->extension))
        return false;
    struct slice folder = install_folder(install, slice_of(location->folder));
    if (!file_is_below(path, folder) || !slice_is_one_of(slice_of(install->game), location->games))
        return false;
    struct slice inner = slice_after(path, folder.size + 1);
    int subfolders = 0;
    for (size_t i = 0; i < inner.size; i++)
        subfolders += inner.data[i] == '/';
    if (location->subfolders != ANY_DEPTH && location->subfolders != subfolders)
        return false;
    return !location->names ||
           slice_is_one_of(subfolders ? file_top_folder(inner) : file_stem(inner), location->names);
}

static bool has_role(const struct install *install, const struct game_file *file,
                     enum ta_role role) {
    for (size_t i = 0; i < COUNT_OF(locations); i++)
        if (locations[i].role == role && is_at(install, &locations[i], file->path))
            return !file->hidden_by;
    return false;
}

const struct game_file *ta_next_file(const struct ta *ta, enum ta_role role,
                                     const struct game_file *previous) {
    const struct install *install = ta->loader->install;
    size_t i = previous ? (size_t)(previous - install->files.items) + 1 : 0;
    for (; i < install->files.count; i++)
        if (has_role(install, &install->files.items[i], role))
            return &install->files.items[i];
    return NULL;
}

const struct game_file *ta_find_file(struct ta *ta, const char *folder, struct slice name) {
    struct install *install = ta->loader->install;
    struct slice actual = install_folder(install, slice_of(folder));
    return install_find(install, arena_join_path(&ta->loader->arena, actual, name));
}

const struct document *ta_open_required(struct ta *ta, const char *name) {
    const struct game_file *file = ta_find_file(ta, "gamedata", slice_of(name));
    if (!file)
        WARN(
            ta->loader, "missing-file", NOWHERE,
            "the game cannot start without gamedata/%s; for a mod, give the base game as the first "
            "source",
            name);
    return loader_open(ta->loader, file);
}

const char *ta_why_unread(struct loader *loader, const struct game_file *file) {
    struct slice top = file_top_folder(file->path);
    struct slice actual = install_folder(loader->install, top);
    if (!slice_equal_nocase(top, actual))
        return arena_format(&loader->arena, "%.*s/ is read in place of this folder", WHOLE(actual))
            .data;

    const char *reason = top.size ? NULL : "the game reads no such file in its top folder";
    for (size_t i = 0; !reason && i < COUNT_OF(locations); i++) {
        const struct location *location = &locations[i];
        /* gamedata/ and camps/ hold leftovers even in the retail game. */
        if (location->role == ROLE_OTHER || location->names ||
            !slice_equal_nocase(top, install_folder(loader->install, slice_of(location->folder))))
            continue;
        if (!slice_is_one_of(slice_of(loader->install->game), location->games))
            reason = "this game does not read this folder";
        else if (!slice_ends_with(file->path, location->extension))
            reason = "the game reads no files of this extension in this folder";
        else
            reason = "the game does not read files at this depth of the folder";
    }
    if (!reason && slice_ends_with(file->path, ".fbi") && slice_find(file_folder(file->path), '/'))
        reason = "the game reads units only from the folder for them in its top folder";
    if (!reason)
        return "the game never opens this file";
    WARN(loader, "file-not-read", place_at(file->path, 0), "%s", reason);
    return reason;
}

void ta_check_loose_files(struct ta *ta) {
    const struct install *install = ta->loader->install;
    bool has_archives = false;
    for (const struct container *opened = install->storage.newest; opened; opened = opened->older)
        has_archives |= opened->outer != NULL;
    for (size_t i = 0; has_archives && !ta->kingdoms && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (!game_file_is_archived(file) &&
            (has_role(install, file, ROLE_UNIT) || has_role(install, file, ROLE_WEAPONS))) {
            WARN(ta->loader, "loose-files", place_at(file->path, 0),
                 "rtsql reads loose unit and weapon files such as this one, but the retail game "
                 "takes them only from archives; pack them before playing");
            return;
        }
    }
}
