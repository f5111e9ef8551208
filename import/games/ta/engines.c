/* Whether an install runs on the retail game or on the community patch. Data that only a patched
 * game could use, such as a weapon ID above 255, is no evidence: it may be a mistake. */
#include "base/file_name.h"
#include "formats/ini.h"
#include "games/ta/ta.h"
#include "sources/peek.h"

/* The patch's engine and its recorder, and what the big mods call them. */
#define PATCH_LIBRARIES "tdraw.dll tplayx.dll taesc.dll eplayx.dll zdraw.dll zplayx.dll"

static bool sets_patch_limits(struct install *install, const struct game_file *file) {
    struct peek peek;
    bool found = false;
    const struct node *root = peek_open(&peek, install, file, &ini_format);
    FOR_EACH_SECTION (section, root)
        FOR_EACH_KEY (key, slice_is(section->name, "Preferences") ? section : NULL)
            found |= slice_is_one_of(key->name, "UnitType WeaponType");
    peek_close(&peek);
    return found;
}

static bool is_of_the_patch(struct install *install, const struct game_file *file) {
    struct slice path = file->path;
    if (file_folder(path).size || game_file_is_archived(file))
        return false;
    return slice_is_one_of(path, PATCH_LIBRARIES) ||
           (slice_ends_with(path, ".ini") && sets_patch_limits(install, file));
}

static const char *sign_of_patch(struct install *install) {
    struct arena *arena = &install->storage.arena;
    for (size_t i = 0; i < install->folders.count; i++) {
        struct renamed_folder folder = install->folders.items[i];
        if (!slice_equal_nocase(folder.standard, folder.actual))
            return "it has renamed folders";
    }
    for (const struct container *opened = install->storage.newest; opened; opened = opened->older) {
        struct slice name = file_name(opened->name);
        if (slice_ends_with(name, ".gp3") && !slice_is(name, "rev31.gp3"))
            return arena_format(arena, "it has %.*s", BRIEF(name)).data;
    }
    for (size_t i = 0; i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (is_of_the_patch(install, file))
            return arena_format(arena, "it has %.*s", BRIEF(file->path)).data;
    }
    return NULL;
}

const char *ta_choose_engines(struct install *install, const char **evidence) {
    *evidence = strcmp(install->game, "ta") == 0 ? sign_of_patch(install) : NULL;
    return *evidence ? "patched" : "retail";
}
