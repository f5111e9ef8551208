#include "model/landmarks.h"

#include "base/hash.h"

struct landmark {
    uint32_t line, order;
    uint64_t hash;
};

struct file_landmarks {
    VECTOR(struct landmark) list;
    bool is_sorted;
};

static struct file_landmarks *landmarks_in(struct landmarks *landmarks, struct slice path) {
    struct file_landmarks *file = name_map_get(&landmarks->by_file, path);
    if (!file && (file = arena_allocate(&landmarks->arena, sizeof *file))) {
        if (!VECTOR_PUSH(landmarks->files, file)) {
            landmarks->arena.out_of_memory = true;
            return NULL;
        }
        name_map_put(&landmarks->by_file, path, file);
        landmarks->arena.out_of_memory |= landmarks->by_file.out_of_memory;
    }
    return file;
}

static void add(struct landmarks *landmarks, struct file_landmarks *file, uint32_t line,
                uint64_t hash) {
    landmarks->arena.out_of_memory |=
        !file ||
        !VECTOR_PUSH(file->list, (struct landmark){line, (uint32_t)file->list.count, hash});
}

void landmarks_add(struct landmarks *landmarks, struct place place, struct slice name) {
    if (place.line)
        add(landmarks, landmarks_in(landmarks, place.file), place.line, hash_name(name, true, 0));
}

void landmarks_add_document(struct landmarks *landmarks, const struct document *document) {
    struct file_landmarks *file = landmarks_in(landmarks, document->file);
    FOR_EACH_SECTION (outer, document_root(document)) {
        uint64_t hash = hash_name(outer->name, true, 0);
        add(landmarks, file, outer->line, hash);
        FOR_EACH_SECTION (inner, outer)
            add(landmarks, file, inner->line, hash_name(inner->name, true, hash));
    }
}

static int compare_landmarks(const void *left, const void *right) {
    const struct landmark *a = left;
    const struct landmark *b = right;
    if (a->line != b->line)
        return a->line < b->line ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

/* The hash of the last one at or above a line, or 0. */
static uint64_t nearest(struct file_landmarks *file, uint32_t line) {
    if (!file->is_sorted)
        VECTOR_SORT(file->list, compare_landmarks);
    file->is_sorted = true;
    size_t low = 0;
    for (size_t high = file->list.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (file->list.items[middle].line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? file->list.items[low - 1].hash : 0;
}

void landmarks_apply(struct landmarks *landmarks, struct diagnostic *found, struct slice file_key) {
    struct file_landmarks *file = name_map_get(&landmarks->by_file, found->place.file);
    found->identity =
        hash_name(file_key, true, found->identity ^ (file ? nearest(file, found->place.line) : 0));
}

void landmarks_free(struct landmarks *landmarks) {
    for (size_t i = 0; i < landmarks->files.count; i++)
        memory_free(landmarks->files.items[i]->list.items);
    memory_free((void *)landmarks->files.items);
    name_map_free(&landmarks->by_file);
    arena_free(&landmarks->arena);
}
