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
    {ROLE_SIDES, 0, "ta tak", "gamedata", ".tdf", "sidedata"},
    {ROLE_MOVEMENT_CLASSES, 0, "ta tak", "gamedata", ".tdf", "moveinfo"},
    {ROLE_SOUNDS, 0, "ta", "gamedata", ".tdf", "allsound"},
    {ROLE_SETTINGS, 0, "tak", "gamedata", ".tdf", "allsound"},
    {ROLE_SETTINGS, 0, "ta tak", "gamedata", ".tdf", SETTINGS_FILES},
    {ROLE_CAMPAIGN, 0, "ta tak", "camps", ".tdf", NULL},
    {ROLE_CAMPAIGN, 1, "ta tak", "camps", ".tdf", "useonly"},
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

enum ta_role ta_role_of(const struct ta *ta, struct slice path) {
    for (size_t i = 0; i < COUNT_OF(locations); i++)
        if (is_at(ta->loader->install, &locations[i], path))
            return locations[i].role;
    return ROLE_NONE;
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

/* The kind that the files of a role define, where other files refer to it by name. */
static const char *const named_kinds[ROLE_NONE + 1] = {
    [ROLE_UNIT] = "unit",        [ROLE_WEAPONS] = "weapon",
    [ROLE_FEATURES] = "feature", [ROLE_SOUND_CLASSES] = "sound_class",
    [ROLE_SIDES] = "side",       [ROLE_MOVEMENT_CLASSES] = "movement_class",
};

void ta_doubt(struct ta *ta, const char *kind) {
    links_doubt(ta->loader, kind);
    ta->may_lack_units |= strcmp(kind, "unit") == 0;
}

void ta_doubt_if_archives_are_unread(struct ta *ta) {
    const struct diagnostics *so_far = &ta->loader->diagnostics;
    bool is_unread = false;
    for (size_t i = 0; i < so_far->list.count; i++)
        is_unread |= strcmp(so_far->list.items[i].code, "unreadable-archive") == 0;
    for (size_t i = 0; is_unread && i < COUNT_OF(named_kinds); i++)
        if (named_kinds[i])
            ta_doubt(ta, named_kinds[i]);
    if (is_unread)
        links_doubt(ta->loader, "file");
}

static bool is_empty(struct ta *ta, const struct game_file *file) {
    struct buffer bytes = {0};
    struct error error = {0};
    bool empty = game_file_read(file, 0, &bytes, &error);
    loader_check(ta->loader, !error.out_of_memory);
    buffer_free(&bytes);
    return empty;
}

/* There are no lines to rule on, but the name of a unit's or a map's file says what is lost. */
static void account_for_blank(struct ta *ta, const struct game_file *file) {
    enum ta_role role = ta_role_of(ta, file->path);
    struct verdict verdict = VERDICT(IGNORED, "file-empty", "this file is not loaded: empty");
    if (!is_empty(ta, file)) {
        verdict = VERDICT(IGNORED, "unreadable-file", "this file is not loaded: unreadable");
        if (named_kinds[role])
            ta_doubt(ta, named_kinds[role]);
    }
    verdict.copy = (size_t)(file - ta->loader->install->files.items) + 1;
    if (role == ROLE_UNIT || role == ROLE_MAP)
        ta_rule_file(ta, role == ROLE_UNIT ? "unit" : "map", file_stem(file->path), file->path,
                     verdict);
}

static struct verdict verdict_on_damage(struct ta *ta, const struct document *document) {
    struct diagnostic fault = {.message = SLICE("it is damaged")};
    for (size_t i = 0; i < document->diagnostics.list.count; i++)
        if (document->diagnostics.list.items[i].severity == SEVERITY_ERROR)
            fault = document->diagnostics.list.items[i];
    return VERDICT_OF(&ta->loader->arena, IGNORED, "file-damaged",
                      "nothing loads from this file, because of line %u: %.*s", fault.place.line,
                      WHOLE(fault.message));
}

const struct document *ta_open(struct ta *ta, const struct game_file *file) {
    if (!file || loader_has_recorded(ta->loader, file))
        return loader_open(ta->loader, file);
    const struct document *document = loader_open_even_damaged(ta->loader, file);
    if (!document)
        account_for_blank(ta, file);
    else if (document->damaged)
        ta_rule_document(ta, document, verdict_on_damage(ta, document));
    return loader_open(ta->loader, file);
}

const struct document *ta_open_required(struct ta *ta, const char *name) {
    const struct game_file *file = ta_find_file(ta, "gamedata", slice_of(name));
    if (file)
        return ta_open(ta, file);
    WARN(ta->loader, "missing-file", NOWHERE,
         "the game cannot start without gamedata/%.*s; for a mod, give the base game as the first "
         "source",
         WHOLE(slice_of(name)));
    /* Then the base game's models and sounds are not here either. */
    links_doubt(ta->loader, "file");
    return NULL;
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
        if (location->role == ROLE_CAMPAIGN || location->names ||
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
    WARN(loader, "file-not-read", place_at(file->path, 0), "%.*s", WHOLE(slice_of(reason)));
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
