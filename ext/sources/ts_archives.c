#include "sources/ts_archives.h"

#include "base/file_name.h"
#include "sources/layout.h"
#include "sources/mix.h"
#include "sources/ts_files.h"

#include <stdio.h>

enum spelling {
    EXACT,
    NUMBERED_DOWN, /* the name, then 99 down to 00 */
    NUMBERED_UP,
    PREFIXED, /* any loose archive that starts with the name */
};

static const struct step {
    const char *games;
    const char *names; /* without ".mix" */
    enum spelling spelling;
    bool must_be_loose;
} mount_order[] = {
    {"yr", "langmd", EXACT, false},
    {"ra2 yr", "language", EXACT, false},
    {"ts", "patch", EXACT, true},
    {"ts", "pcache", EXACT, false},
    {"ts ra2", "expand", NUMBERED_DOWN, true},
    {"yr", "expandmd", NUMBERED_DOWN, true},
    {"ts", "ecache", NUMBERED_DOWN, false},
    {"ts", "tibsun cache local conquer", EXACT, false},
    {"ra2", "ra2 cache local", EXACT, false},
    {"yr", "ra2md ra2 cachemd cache localmd local", EXACT, false},
    {"ra2 yr", "ecache elocal", PREFIXED, true},
    {"yr", "conqmd", EXACT, false},
    {"ra2 yr", "conquer", EXACT, false},
    {"yr", "mapsmd", NUMBERED_UP, false},
    {"ts ra2 yr", "maps", NUMBERED_UP, false},
    {"ts ra2 yr", "maps", PREFIXED, true},
    {"yr", "multimd", EXACT, false},
    {"ts ra2 yr", "multi", EXACT, false},
    {"ts", "sounds01 sounds scores scores01", EXACT, false},
    {"ts ra2 yr", "movies", PREFIXED, true},
    {"ts ra2 yr", "temperat tem isotemp snow sno isosnow", EXACT, false},
    {"ts ra2 yr", "sidec sidenc", NUMBERED_UP, false},
};

struct mounter {
    struct install *install;
    size_t first_file, loose_end;
    size_t indexed_end;
    struct name_map by_key; /* this source's files so far, to the index of the copy that wins */
};

bool ts_is_archive(struct slice path) {
    return slice_is_one_of(file_extension(path), "mix mmx yro");
}

static void index_new_files(struct mounter *mounter) {
    struct install *install = mounter->install;
    for (; mounter->indexed_end < install->files.count; mounter->indexed_end++) {
        const struct game_file *file = &install->files.items[mounter->indexed_end];
        if (file->member->superseded || !(ts_is_archive(file->path) || mix_is_unnamed(file->path)))
            continue;
        size_t *index = arena_allocate(&install->storage.arena, sizeof *index);
        if (!index)
            continue;
        *index = mounter->indexed_end;
        struct slice key = ts_file_key(install, file->path);
        const size_t *earlier = name_map_add(&mounter->by_key, key, index);
        if (earlier && install->files.items[*earlier].precedence < file->precedence)
            name_map_put(&mounter->by_key, key, index);
    }
}

static void mount_at(struct mounter *mounter, size_t index) {
    struct install *install = mounter->install;
    struct game_file file = install->files.items[index];
    mount_archive(install, file.source, open_archive(install, file, &mix_container), NO_SLICE);
    index_new_files(mounter);
}

static void mount_named(struct mounter *mounter, const struct step *step, struct slice stem,
                        int number) {
    char name[32];
    if (number < 0)
        snprintf(name, sizeof name, "%.*s.mix", WHOLE(stem));
    else
        snprintf(name, sizeof name, "%.*s%02d.mix", WHOLE(stem), number);
    const size_t *index =
        name_map_get(&mounter->by_key, slice_of(mix_id_of(slice_of(name)).digits));
    if (!index || (step->must_be_loose && *index >= mounter->loose_end))
        return;
    struct game_file *file = &mounter->install->files.items[*index];
    if (mix_is_unnamed(file->path))
        file->path = arena_copy(&mounter->install->storage.arena, slice_of(name));
    mount_at(mounter, *index);
}

/* The loose archive that a search for its name finds, and not a copy in some other folder. */
static bool is_in_sight(struct mounter *mounter, size_t index) {
    struct slice path = mounter->install->files.items[index].path;
    if (!ts_is_archive(path) || !ts_is_searched(mounter->install, path))
        return false;
    const size_t *found = name_map_get(&mounter->by_key, ts_file_key(mounter->install, path));
    return found && *found == index;
}

static void mount_step(struct mounter *mounter, const struct step *step, struct slice stem) {
    if (step->spelling == EXACT)
        mount_named(mounter, step, stem, -1);
    for (int i = 0; (step->spelling == NUMBERED_DOWN || step->spelling == NUMBERED_UP) && i <= 99;
         i++)
        mount_named(mounter, step, stem, step->spelling == NUMBERED_UP ? i : 99 - i);
    for (size_t i = mounter->first_file; step->spelling == PREFIXED && i < mounter->loose_end;
         i++) {
        struct slice name = file_name(mounter->install->files.items[i].path);
        if (slice_equal_nocase(slice_head(name, stem.size), stem) && is_in_sight(mounter, i))
            mount_at(mounter, i);
    }
}

static void mount_in_order(struct mounter *mounter, const char *game) {
    for (const struct step *step = mount_order;
         mounter->by_key.count && step < mount_order + COUNT_OF(mount_order); step++) {
        struct slice stems =
            slice_is_one_of(slice_of(game), step->games) ? slice_of(step->names) : NO_SLICE;
        for (struct slice stem; slice_next_word(&stems, &stem);)
            mount_step(mounter, step, stem);
    }
}

void ts_mount_archives(struct install *install, size_t first_file, const char *game) {
    struct mounter mounter = {install, first_file, install->files.count, first_file, {0}};
    index_new_files(&mounter);
    /* An archive that the user names is mounted whatever it is called. */
    if (mounter.by_key.count && install->files.items[first_file].source->is_lone_file)
        mount_at(&mounter, first_file);
    mount_in_order(&mounter, game);
    /* Where only the rules showed the game, its archives had been mounted as Tiberian Sun's. */
    if (install->stored)
        mount_in_order(&mounter, "ts");

    for (size_t i = first_file; i < mounter.loose_end; i++) {
        struct slice path = install->files.items[i].path;
        if (!is_in_sight(&mounter, i) ||
            name_map_get(&install->archives, ts_file_key(install, path)))
            continue;
        if (slice_ends_with(path, ".mix"))
            diagnose(&install->storage.diagnostics, SEVERITY_NOTE, "archive-not-mounted",
                     place_at(path, 0),
                     "the game seeks no rules or maps in an archive of this name; to read it all "
                     "the same, give it as a source");
        else
            mount_at(&mounter, i);
    }
    install->storage.arena.out_of_memory |= mounter.by_key.out_of_memory;
    name_map_free(&mounter.by_key);
}
