/* Sources are read from disk, so some targets have to put their input there. */
#include "../fuzz.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[PATH_MAX];

static bool remove_entry(void *parent, const char *name, enum os_kind kind) {
    char path[PATH_MAX];
    struct error error = {0};
    snprintf(path, sizeof path, "%s/%s", (const char *)parent, name);
    return (kind != OS_FOLDER || os_list_folder(path, remove_entry, path, &error)) &&
           remove(path) == 0;
}

static void remove_folder(void) {
    rmdir(folder);
}

static const char *scratch_folder(void) {
    if (!folder[0]) {
        const char *parent = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/rtsql-fuzz-XXXXXX", parent ? parent : "/tmp");
        REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
    }
    return folder;
}

void scratch_clear(void) {
    struct error error = {0};
    REQUIRE(os_list_folder(scratch_folder(), remove_entry, folder, &error));
}

/* Leaves out a file whose path is not one that the folder can hold. */
static void scratch_write(struct slice path, struct slice bytes) {
    enum { LONGEST_PATH = 2048 };
    if (path.size > LONGEST_PATH || slice_find(path, '\0') || slice_contains(path, ".."))
        return;
    char whole[PATH_MAX];
    snprintf(whole, sizeof whole, "%s/%.*s", scratch_folder(), WHOLE(path));
    for (char *slash = whole + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(whole, S_IRWXU);
        *slash = '/';
    }
    FILE *file = fopen(whole, "wb");
    if (!file)
        return;
    fwrite(bytes.data, 1, bytes.size, file);
    fclose(file);
}

struct install_options scratch_install(const char *games, struct slice bundle) {
    static const char *source;
    static char game[8];
    source = scratch_folder();
    struct slice heading = SLICE("");
    slice_split(&bundle, '\f', &heading);
    snprintf(game, sizeof game, "%.*s", WHOLE(heading));
    for (struct slice path, bytes; next_bundled_file(&bundle, &path, &bytes);)
        scratch_write(path, bytes);
    return (struct install_options){.sources = &source,
                                    .source_count = 1,
                                    .game = slice_is_one_of(slice_of(game), games) ? game : NULL};
}
