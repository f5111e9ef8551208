/* Which game's engine an install is for. */
#include "games/gem/gem.h"

const struct engine gem_engines[] = {
    {"as2", "gem", false}, {"goh", "gem", false}, {"mow2", "gem", false}, {0}};

/* By where the file lies in its source, since the game's own paths leave these folders out. */
static bool is_in_folder(const struct source *source, struct slice path, const char *folder) {
    path = slice_after(path, source->root.size ? source->root.size + 1 : 0);
    struct slice step;
    if (slice_starts_with(path, "packages/") || slice_starts_with(path, "resource/")) {
        bool is_package = slice_starts_with(path, "packages/");
        slice_split(&path, '/', &step);
        if (is_package)
            slice_split(&path, '/', &step);
    }
    return slice_starts_with(path, folder);
}

static bool has_folder(const struct install *install, const char *folder) {
    for (size_t i = 0; i < install->sources.count; i++) {
        const struct source *source = &install->sources.items[i];
        const struct container *container = source->container;
        for (size_t j = 0; j < container->members.count; j++)
            if (is_in_folder(source, container->members.items[j].path, folder))
                return true;
    }
    return false;
}

/* Keys of rosters are case-sensitive, which makes the search quick. */
static bool has_text(struct slice text, struct slice part) {
    for (const char *at; (at = slice_find(text, part.data[0]));) {
        text = slice_between(at, text.data + text.size);
        if (slice_equal(slice_head(text, part.size), part))
            return true;
        text = slice_after(text, 1);
    }
    return false;
}

static bool has_in_a_roster(struct install *install, struct slice key) {
    struct buffer bytes = {0};
    bool found = false;
    for (size_t i = 0; !found && i < install->files.count; i++) {
        const struct game_file *file = &install->files.items[i];
        struct error error;
        error.out_of_memory = false;
        found = !file->hidden_by && slice_starts_with(file->path, ROSTER_FOLDER) &&
                gem_is_sdl(file->path) &&
                game_file_read(file, MAX_TEXT_FILE_BYTES, &bytes, &error) &&
                has_text(buffer_slice(&bytes), key);
        install->storage.arena.out_of_memory |= error.out_of_memory;
    }
    buffer_free(&bytes);
    return found;
}

const char *gem_choose_engines(struct install *install, const char **evidence) {
    if (has_folder(install, "global/") || has_folder(install, "scene/")) {
        *evidence = "it has a global/ or scene/ folder";
        return "mow2";
    }
    if (has_folder(install, "localizations/"))
        *evidence = "it has a localizations/ folder";
    else if (has_in_a_roster(install, SLICE("squad_cost_factor")))
        *evidence = "a roster has squad_cost_factor";
    else
        return "as2";
    return "goh";
}
