/* Recognising Total Annihilation and Kingdoms, and the order in which they mount their files. */
#include "base/file_name.h"
#include "sources/layout.h"
#include "sources/peek.h"
#include "sources/ta_folders.h"

static bool is_archive(struct slice path) {
    return slice_is_one_of(file_extension(path), "hpi ufo ccx gp3");
}

static bool is_map_archive(struct slice path) {
    return slice_ends_with(path, ".kmp");
}

/* A source's only folder may be a wrapper called, say, UnitPack. */
static bool is_wrapper(const struct container *container, struct slice folder, struct slice path) {
    size_t last = container->members.count - 1;
    return !ta_is_likely_rename(file_name(folder), path) && !slice_find(folder, '/') &&
           file_is_below(container->members.items[0].path, folder) &&
           file_is_below(container->members.items[last].path, folder);
}

static enum evidence recognise(struct container *container, const struct member *member,
                               struct slice *root) {
    struct slice path = member->path;
    struct slice parent = *root = file_folder(path);
    if (is_archive(path))
        return STRONG_EVIDENCE;
    if (is_map_archive(path)) {
        *root = slice_is(file_name(parent), "maps") ? file_folder(parent) : parent;
        return STRONG_EVIDENCE;
    }
    if (!ta_is_text_file(path))
        return NO_EVIDENCE;

    /* The nearest folder that holds such files, unless that is itself a group of features. */
    bool is_placed = false;
    for (struct slice folder = parent; folder.size; folder = file_folder(folder)) {
        if (ta_folder_holds(file_name(folder), path) &&
            (!is_placed || slice_is(file_name(folder), "features")) &&
            !is_wrapper(container, folder, path)) {
            *root = file_folder(folder);
            is_placed = true;
        }
    }
    if (slice_is(container->name, "features"))
        *root = NO_SLICE;
    return is_placed ? STRONG_EVIDENCE : WEAK_EVIDENCE;
}

/* Lower mounts first. The retail game knows only rev31.gp3; patched ones put theirs ahead. */
enum rank { RANK_MAP, RANK_PATCH, RANK_REV31, RANK_CCX, RANK_UFO, RANK_HPI, RANK_NONE };

static enum rank rank_of(struct slice path) {
    struct slice folder = file_folder(path);
    if (is_map_archive(path))
        return folder.size == 0 || slice_is(folder, "maps") ? RANK_MAP : RANK_NONE;
    if (folder.size || !is_archive(path))
        return RANK_NONE;
    if (slice_ends_with(path, ".gp3"))
        return slice_is(path, "rev31.gp3") ? RANK_REV31 : RANK_PATCH;
    if (slice_ends_with(path, ".ccx"))
        return RANK_CCX;
    return slice_ends_with(path, ".ufo") ? RANK_UFO : RANK_HPI;
}

/* A .kmp holds one map under kmap/, which stands for the map of the archive's name. */
static void mount_map_archive(struct install *install, struct game_file file,
                              struct container *archive) {
    for (size_t i = 0; archive && i < archive->members.count; i++) {
        const struct member *member = &archive->members.items[i];
        struct slice path = member->path;
        if (slice_starts_with(path, "kmap/") && slice_ends_with(path, ".ota"))
            path =
                arena_format(&install->storage.arena, "maps/%.*s.ota", WHOLE(file_stem(file.path)));
        mount_file(install, file.source, archive, member, path);
    }
}

static void mount_source(struct install *install, const struct source *source) {
    size_t start = install->files.count;
    mount_loose_files(install, source);
    size_t end = install->files.count;

    unsigned ranks_present = 0;
    for (size_t i = start; i < end; i++) {
        struct slice path = install->files.items[i].path;
        ranks_present |= 1U << rank_of(path);
        if (is_archive(path) && rank_of(path) == RANK_NONE)
            diagnose(&install->storage.diagnostics, SEVERITY_WARNING, "file-not-read",
                     place_at(path, 0), "the game mounts only the archives in its top folder");
    }
    for (enum rank rank = RANK_MAP; rank < RANK_NONE; rank++) {
        for (size_t i = start; (ranks_present >> rank & 1) && i < end; i++) {
            struct game_file file = install->files.items[i];
            if (rank_of(file.path) != rank || file.member->superseded)
                continue;
            struct container *archive = open_archive(install, file, &hpi_container);
            if (rank == RANK_MAP)
                mount_map_archive(install, file, archive);
            else
                mount_archive(install, source, archive, NO_SLICE);
        }
    }
}

static bool is_kingdoms(struct install *install) {
    bool has_weapon_files = false;
    bool has_map_archives = false;
    for (size_t i = 0; i < install->files.count; i++) {
        struct slice path = install->files.items[i].path;
        if (slice_starts_with(path, "canbuild/") && ta_is_text_file(path))
            return true;
        has_map_archives |= is_map_archive(path);
        has_weapon_files |= slice_starts_with(path, "weapon") && slice_ends_with(path, ".tdf");
    }
    /* Kingdoms has no weapon files, so most installs need not be read twice. */
    for (size_t i = 0; !has_weapon_files && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        if (has_map_archives || (slice_ends_with(file->path, ".fbi") &&
                                 file_has_section(install, file, &tdf_format, "WEAPON1")))
            return true;
    }
    return false;
}

/* In Kingdoms the newest entry wins, and on a tie the one in an .hpi, which is mounted first. */
static uint64_t kingdoms_precedence(const struct game_file *file) {
    if (!game_file_is_archived(file))
        return UINT64_MAX - 1;
    if (is_map_archive(file->container->name))
        return UINT64_MAX;
    return (uint64_t)file->member->date * 2 + slice_ends_with(file->container->name, ".hpi");
}

static bool mount(struct install *install, struct error *error) {
    for (size_t i = install->sources.count; i-- > 0;) {
        struct source *source = &install->sources.items[i];
        /* A folder that --folder names is no wrapper. */
        for (size_t j = 0; j < install->folders.count; j++)
            if (slice_equal_nocase(file_name(source->root), install->folders.items[j].actual))
                source->root = file_folder(source->root);
        mount_source(install, source);
    }
    if (!ta_adopt_renamed_folders(install, error))
        return false;
    ta_place_lone_files(install);

    bool kingdoms = install->game ? slice_is(slice_of(install->game), "tak") : is_kingdoms(install);
    install->game = kingdoms ? "tak" : "ta";
    for (size_t i = 0; kingdoms && i < install->files.count; i++)
        install->files.items[i].precedence = kingdoms_precedence(&install->files.items[i]);
    return true;
}

const struct layout ta_layout = {
    .games = "ta tak",
    .looked_for = "Total Annihilation files (.hpi, .ufo, .ccx, .gp3, .fbi, .ota, .tdf)",
    .recognise = recognise,
    .mount = mount,
};
