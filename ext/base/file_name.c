#include "base/file_name.h"

static struct slice after_last(struct slice text, char separator) {
    size_t start = text.size;
    while (start > 0 && text.data[start - 1] != separator)
        start--;
    return slice_after(text, start);
}

static struct slice without_tail(struct slice text, struct slice tail) {
    return slice_head(text, tail.size < text.size ? text.size - tail.size - 1 : 0);
}

struct slice file_name(struct slice path) {
    return after_last(path, '/');
}

struct slice file_stem(struct slice path) {
    struct slice name = file_name(path);
    return slice_find(name, '.') ? without_tail(name, after_last(name, '.')) : name;
}

struct slice file_extension(struct slice path) {
    struct slice name = file_name(path);
    return slice_find(name, '.') ? after_last(name, '.') : SLICE("");
}

struct slice file_folder(struct slice path) {
    return without_tail(path, file_name(path));
}

struct slice file_top_folder(struct slice path) {
    const char *slash = slice_find(path, '/');
    return slash ? slice_between(path.data, slash) : SLICE("");
}

bool file_is_below(struct slice path, struct slice folder) {
    return folder.size == 0 || (path.size > folder.size && path.data[folder.size] == '/' &&
                                slice_equal_nocase(slice_head(path, folder.size), folder));
}

struct slice file_with_slashes(struct arena *arena, struct slice path) {
    path = arena_copy(arena, path);
    for (char *c = (char *)path.data; c < path.data + path.size; c++)
        if (*c == '\\')
            *c = '/';
    while (slice_starts_with(path, "./") || slice_starts_with(path, "/"))
        path = slice_after(path, 1);
    return path;
}
