#include "sources/ta_folders.h"

#include "base/file_name.h"
#include "sources/peek.h"

static const struct renamable {
    const char *standard, *prefix, *extension;
} renamables[] = {
    {"units", "unit", "fbi"},
    {"weapons", "weapon", "tdf"},
    {"download", "download", "tdf"},
    {"gamedata", "gamedat", "tdf"},
};

#define GAMEDATA_FILES "sidedata moveinfo sound allsound meteor translate los help category version"

bool ta_is_text_file(struct slice path) {
    return slice_ends_with(path, ".tdf") || slice_ends_with(path, ".fbi") ||
           slice_ends_with(path, ".ota");
}

static const struct renamable *renamable_for(struct slice folder, struct slice file) {
    for (size_t i = 0; i < COUNT_OF(renamables); i++)
        if (slice_starts_with(folder, renamables[i].prefix) &&
            slice_is(file_extension(file), renamables[i].extension))
            return &renamables[i];
    return NULL;
}

bool ta_folder_holds(struct slice folder, struct slice file) {
    if (slice_ends_with(file, ".ota"))
        return slice_is_one_of(folder, "maps missions");
    return renamable_for(folder, file) ||
           (slice_ends_with(file, ".tdf") && slice_is_one_of(folder, "features camps canbuild"));
}

/* A patch overwrites the name inside the executable, so real renames are hardly longer. */
static bool is_short(struct slice folder, const struct renamable *kind) {
    return folder.size <= strlen(kind->standard) + 2;
}

bool ta_is_likely_rename(struct slice folder, struct slice file) {
    const struct renamable *kind = renamable_for(folder, file);
    return !kind || is_short(folder, kind) || slice_starts_with(folder, kind->standard);
}

/* As in units-german, where the game looks for translations. */
static bool is_language_folder(struct slice folder, const struct renamable *kind) {
    return slice_starts_with(folder, kind->standard) &&
           slice_starts_with(slice_after(folder, strlen(kind->standard)), "-");
}

/* What one archive, or the loose part of a source, has for one standard folder. */
struct finding {
    bool has_standard;
    struct slice stand_in, other_stand_in;
};

/* Looks at the run of files from `start` that share a container. Returns where it ends. */
static size_t survey_origin(const struct install *install, size_t start, struct finding *findings) {
    const struct game_file *files = install->files.items;
    size_t i = start;
    for (; i < install->files.count && files[i].container == files[start].container; i++) {
        struct slice folder = file_folder(files[i].path);
        const struct renamable *kind = renamable_for(folder, files[i].path);
        if (!kind || slice_find(folder, '/') || is_language_folder(folder, kind))
            continue;
        struct finding *finding = &findings[kind - renamables];
        if (slice_is(folder, kind->standard))
            finding->has_standard = true;
        else if (!finding->stand_in.data)
            finding->stand_in = folder;
        else if (!slice_equal_nocase(folder, finding->stand_in))
            finding->other_stand_in = folder;
    }
    return i;
}

static bool is_chosen(const struct install *install, const char *standard) {
    for (size_t i = 0; i < install->folders.count; i++)
        if (slice_is(install->folders.items[i].standard, standard))
            return true;
    return false;
}

static bool is_sole_stand_in(struct finding finding) {
    return finding.stand_in.data && !finding.other_stand_in.data && !finding.has_standard;
}

/* A stray units_old/ beside the retail archives must not take over. So where another part of the
 * source has the standard folder, a stand-in needs more to show for it. */
static void consider_origin(struct install *install, const struct container *origin,
                            const struct finding *findings, const struct finding *whole_source) {
    size_t renamed = 0;
    bool uses_standard_names = false;
    for (size_t i = 0; i < COUNT_OF(renamables); i++) {
        renamed += is_sole_stand_in(findings[i]) && is_short(findings[i].stand_in, &renamables[i]);
        uses_standard_names |= findings[i].has_standard;
    }
    bool is_patch = renamed > 1 || slice_ends_with(origin->name, ".gp3");

    for (size_t i = 0; i < COUNT_OF(renamables); i++) {
        const char *standard = renamables[i].standard;
        struct slice stand_in = findings[i].stand_in;
        if (!stand_in.data || is_chosen(install, standard))
            continue;
        struct diagnostics *diagnostics = &install->storage.diagnostics;
        struct place place = place_at(stand_in, 0);
        bool looks_like_backup = uses_standard_names && !is_short(stand_in, &renamables[i]);
        if (is_sole_stand_in(findings[i]) && !looks_like_backup &&
            (is_patch || !whole_source[i].has_standard)) {
            diagnose(diagnostics, SEVERITY_NOTE, "folder-renamed", place,
                     "read in place of %s/ in every source, as the mod's patched game does",
                     standard);
            if (!VECTOR_PUSH(install->folders,
                             (struct renamed_folder){slice_of(standard), stand_in}))
                install->storage.arena.out_of_memory = true;
        } else {
            diagnose(diagnostics, SEVERITY_WARNING, "folder-not-read", place,
                     "the game does not read this folder; if a patched game reads it in place of "
                     "%s/, pass --folder %s=%.*s",
                     standard, standard, BRIEF(stand_in));
        }
    }
}

static bool check_chosen_folder(const struct install *install, struct renamed_folder folder,
                                struct error *error) {
    if (!slice_is_one_of(folder.standard, "units weapons download gamedata features maps camps"))
        return FAIL(error,
                    "--folder renames units, weapons, download, gamedata, features, maps or camps, "
                    "not '%.*s'",
                    BRIEF(folder.standard));
    bool exists = slice_equal_nocase(folder.standard, folder.actual);
    for (size_t i = 0; !exists && i < install->files.count; i++)
        exists = file_is_below(install->files.items[i].path, folder.actual);
    return exists ||
           FAIL(error, "no source has the folder %.*s, which --folder names", BRIEF(folder.actual));
}

bool ta_adopt_renamed_folders(struct install *install, struct error *error) {
    for (size_t i = 0; !install->stored && i < install->folders.count; i++)
        if (!check_chosen_folder(install, install->folders.items[i], error))
            return false;

    const struct game_file *files = install->files.items;
    for (size_t start = 0, end = 0; start < install->files.count;) {
        struct finding whole_source[COUNT_OF(renamables)] = {0};
        while (end < install->files.count && files[end].source == files[start].source)
            end = survey_origin(install, end, whole_source);
        while (start < end) {
            struct finding findings[COUNT_OF(renamables)] = {0};
            const struct container *origin = files[start].container;
            start = survey_origin(install, start, findings);
            consider_origin(install, origin, findings, whole_source);
        }
    }
    return true;
}

/* A folder, or for the files that must have one name, a whole path. */
static const char *judge_home(const struct document *document) {
    FOR_EACH_SECTION (section, document_root(document)) {
        if (slice_is_one_of(section->name, "SIDE0 CANBUILD"))
            return "gamedata/sidedata.tdf";
        if (slice_is(section->name, "CLASS0"))
            return "gamedata/moveinfo.tdf";
        if (slice_is(section->name, "MISSION0"))
            return "camps";
        if (document_find(document, section, NODE_SECTION, SLICE("DAMAGE")))
            return "weapons";
        FOR_EACH_KEY (key, section) {
            if (slice_is(key->name, "UNITMENU"))
                return "download";
            if (slice_is_one_of(key->name, "ID reloadtime weaponvelocity"))
                return "weapons";
            if (slice_is_one_of(key->name, "footprintx object seqname blocking reclaimable"))
                return "features";
        }
    }
    /* A fault may be what hides its content, and is reported only if the file is read. */
    return document->diagnostics.list.count ? "weapons" : NULL;
}

static const char *home_of(struct install *install, const struct game_file *file) {
    if (slice_ends_with(file->path, ".fbi"))
        return "units";
    if (slice_ends_with(file->path, ".ota"))
        return "maps";
    if (slice_is_one_of(file_stem(file->path), GAMEDATA_FILES))
        return "gamedata";
    /* The folder itself was given. It knows best: gamedata/ has an unread weapons.tdf. */
    struct slice folder =
        file->source->root.size ? file_name(file->source->root) : file->source->name;
    for (size_t i = 0; !file->source->is_lone_file && i < COUNT_OF(renamables); i++)
        if (slice_is(folder, renamables[i].standard) && renamable_for(folder, file->path))
            return renamables[i].standard;
    struct peek peek;
    const char *home =
        peek_open(&peek, install, file, &tdf_format) ? judge_home(&peek.document) : NULL;
    peek_close(&peek);
    return home;
}

static void place(struct install *install, struct game_file *file) {
    struct slice home = slice_of(home_of(install, file));
    if (!home.data)
        return;
    bool is_whole_path = slice_find(home, '/') != NULL;
    struct slice folder = install_folder(install, is_whole_path ? file_folder(home) : home);
    file->path = arena_join_path(&install->storage.arena, folder,
                                 is_whole_path ? file_name(home) : file->path);
}

void ta_place_lone_files(struct install *install) {
    struct game_file *files = install->files.items;
    for (size_t start = 0, end = 0; start < install->files.count; start = end) {
        bool is_flat = true;
        for (; end < install->files.count && files[end].source == files[start].source; end++)
            if (game_file_is_archived(&files[end])
                    ? slice_ends_with(files[end].container->name, ".hpi")
                    : ta_folder_holds(file_top_folder(files[end].path), files[end].path))
                is_flat = false;
        bool is_features = slice_is(files[start].source->name, "features");
        for (size_t i = start; i < end; i++) {
            if (!ta_is_text_file(files[i].path) || game_file_is_archived(&files[i]))
                continue;
            if (is_features)
                files[i].path =
                    arena_join_path(&install->storage.arena, SLICE("features"), files[i].path);
            else if (is_flat && !slice_find(files[i].path, '/'))
                place(install, &files[i]);
        }
    }
}
