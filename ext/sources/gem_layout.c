/* Recognising Men of War II, Assault Squad 2 and Gates of Hell, and their folder layouts. */
#include "assemble/sdl.h"
#include "base/file_name.h"
#include "sources/gem_files.h"
#include "sources/gem_packages.h"
#include "sources/layout.h"

#define RESOURCE_FOLDERS "set entity properties map interface"
#define PACKAGE_FOLDERS "resource packages global scene"

static enum evidence recognise(struct container *container, const struct member *member,
                               struct slice *root) {
    (void)container;
    struct slice path = member->path;
    *root = file_folder(path);
    if (slice_is(file_name(path), "mod.info"))
        return STRONG_EVIDENCE;
    /* The outermost folder with one of the engine's names decides. */
    bool is_archive = slice_is_one_of(file_extension(path), "pak pat");
    for (struct slice rest = file_folder(path), folder; slice_split(&rest, '/', &folder);) {
        struct slice inside = slice_between(folder.data, path.data + path.size);
        bool is_package = slice_is_one_of(folder, PACKAGE_FOLDERS);
        if (!is_package && !slice_is_one_of(folder, RESOURCE_FOLDERS))
            continue;
        if (!is_archive && !gem_is_sdl(inside) && !(is_package && slice_contains(inside, "/set/")))
            return NO_EVIDENCE;
        *root = file_folder(slice_between(path.data, folder.data + folder.size));
        return STRONG_EVIDENCE;
    }
    if (is_archive)
        return WEAK_EVIDENCE;
    return gem_is_sdl(path) ? FAINT_EVIDENCE : NO_EVIDENCE;
}

/* Where the game would read a lone file, going by its extension or its first block. */
static struct slice home_of(struct install *install, const struct game_file *file) {
    static const char *const homes[][2] = {
        {"units", "set/multiplayer/units"},
        {"army", "set/multiplayer/armies"},
        {"breed", "set/breed"},
        {"from weapon_bullet weapon_flame weapon_bombing weapon_throwing bullet item skin",
         "set/stuff"}};
    if (slice_ends_with(file->path, ".def"))
        return SLICE("entity/-vehicle");
    if (slice_ends_with(file->path, ".mi"))
        return arena_join_path(&install->storage.arena, SLICE("map/multi"),
                               file->source->is_lone_file ? file_stem(file->path)
                                                          : file->source->name);
    struct peek peek;
    const struct node *root = peek_open(&peek, install, file, &sdl_format);
    struct slice home = NO_SLICE;
    for (size_t i = 0; root && root->span > 1 && i < COUNT_OF(homes); i++)
        if (slice_is_one_of(root[1].name, homes[i][0]))
            home = slice_of(homes[i][1]);
    peek_close(&peek);
    return home;
}

/* The files of a flat folder include one another, so those with no home of their own follow the
 * first that has one. A folder that is named like one of the game's is that folder. */
static void place_lone_files(struct install *install, const struct source *source,
                             size_t first_file) {
    struct game_file *files = install->files.items;
    bool is_named = !source->is_lone_file && source->root.size == 0 &&
                    slice_is_one_of(source->name, RESOURCE_FOLDERS);
    struct slice shared = is_named ? source->name : NO_SLICE;
    for (size_t i = first_file; !is_named && i < install->files.count; i++) {
        if (slice_is_one_of(file_top_folder(files[i].path), RESOURCE_FOLDERS) ||
            game_file_is_archived(&files[i]))
            return;
    }
    for (size_t i = first_file; !shared.data && i < install->files.count; i++)
        shared = gem_is_sdl(files[i].path) || !file_extension(files[i].path).size
                     ? home_of(install, &files[i])
                     : NO_SLICE;
    for (size_t i = first_file; i < install->files.count; i++) {
        struct slice home =
            is_named || !gem_is_sdl(files[i].path) ? NO_SLICE : home_of(install, &files[i]);
        files[i].path = arena_join_path(&install->storage.arena,
                                        home.data ? home : (shared.data ? shared : SLICE("set")),
                                        files[i].path);
    }
}

static void mount_source(struct gem_mounter *mounter) {
    struct install *install = mounter->install;
    struct arena *arena = &install->storage.arena;
    const struct source *source = mounter->source;
    struct slice root = source->root;
    mounter->package++;
    if (source->is_lone_file && slice_ends_with(source->name, ".pat")) {
        gem_mount_patch(mounter, gem_find_member(mounter, root, source->name.data));
        return;
    }

    gem_mount_manifest(mounter, gem_find_member(mounter, root, "mod.info"));
    struct game_file packed = gem_find_member(mounter, root, "resource.pak");
    gem_mount_pak(mounter, packed);
    bool has_layout =
        gem_mount_folder(mounter, arena_join_path(arena, root, SLICE("resource"))) || packed.member;
    has_layout |=
        gem_mount_folder(mounter, arena_join_path(arena, root, SLICE("as64/core/resource")));
    has_layout |= gem_mount_packages(mounter);
    has_layout |= gem_mount_package(mounter, root);
    if (!has_layout) {
        size_t first_file = install->files.count;
        gem_mount_folder(mounter, root);
        place_lone_files(install, source, first_file);
    }

    for (size_t number = 1;; number++) {
        struct game_file patch =
            gem_find_member(mounter, root, arena_format(arena, "%zu.pat", number).data);
        if (!patch.member)
            break;
        mounter->package++;
        gem_mount_patch(mounter, patch);
    }

    struct slice mods = arena_join_path(arena, root, SLICE("mods"));
    size_t first_mod = source_first_member(source, mods);
    if (first_mod < source->container->members.count &&
        file_is_below(source->container->members.items[first_mod].path, mods))
        diagnose(
            &install->storage.diagnostics, SEVERITY_NOTE, "package-not-mounted",
            place_at(SLICE("mods"), 0),
            "an installed mod need not be active; to apply one, give its folder as a later source");
}

static bool mount(struct install *install, struct error *error) {
    if (install->folders.count)
        return FAIL(error, "--folder is for Total Annihilation");
    struct gem_mounter mounter = {.install = install};
    for (size_t i = 0; i < install->sources.count; i++) {
        mounter.source = &install->sources.items[i];
        mount_source(&mounter);
    }
    gem_finish_mounting(&mounter);
    install->game = "gem";
    return true;
}

static struct slice base_of(struct install *install, struct slice path) {
    struct slice stem = file_stem(path);
    struct slice before = slice_between(path.data, stem.data + stem.size - 1);
    return arena_format(&install->storage.arena, "%.*s%.*s", WHOLE(before),
                        WHOLE(slice_after(path, before.size + 1)));
}

/* A package's later copy of a supplement takes the place of its earlier one. */
static void append_supplement(struct game_file *base, struct game_file *file) {
    struct game_file *last = base;
    while (last->supplement && last->supplement->package != file->package)
        last = (struct game_file *)last->supplement;
    struct game_file *replaced = (struct game_file *)last->supplement;
    if (replaced) {
        replaced->hidden_by = file;
        replaced->is_supplement = false;
    }
    last->supplement = file;
    file->is_supplement = true;
}

/* Every package's supplement adds to the base, unless a later package replaces the base. */
static void link_supplements(struct install *install) {
    for (size_t i = install->files.count; i-- > 0;) {
        struct game_file *file = &install->files.items[i];
        bool is_shadowed = file->hidden_by &&
                           (file->hidden_by == file || file->hidden_by->package == file->package);
        if (!gem_is_supplement(file->path) || !gem_is_sdl(file->path) || file->is_deleted ||
            file->is_left_over || is_shadowed)
            continue;
        struct slice base_path = base_of(install, file->path);
        struct game_file *last = (struct game_file *)install_find(install, base_path);
        file->hidden_by = last && last->package > file->package ? last : NULL;
        if (!last) {
            diagnose(&install->storage.diagnostics, SEVERITY_WARNING, "supplement-without-base",
                     place_at(file->path, 0),
                     "there is no %.*s to add to, so rtsql reads this in its place",
                     BRIEF(base_path));
            name_map_put(&install->winners, base_path, file);
        } else if (!file->hidden_by) {
            append_supplement(last, file);
        }
    }
}

const struct layout gem_layout = {
    .games = "gem",
    .looked_for = "Gem RTS files (mod.info, .pak, or SDL under resource/, packages/, global/, "
                  "scene/ or set/)",
    .has_packages = true,
    .recognise = recognise,
    .mount = mount,
    .finish = link_supplements,
};
