/* The files that a layer is made of. */
#include "base/file_name.h"
#include "games/ts/layer.h"
#include "model/written.h"
#include "sources/ts_files.h"

struct inclusion {
    const struct document *document;
    const struct node *line;
};

struct inclusions {
    struct inclusion *items;
    size_t count, capacity;
};

/* The key of such a line is only a label, so it goes by the two files. */
static struct property as_property(struct layer *layer, struct inclusion inclusion) {
    return written_property(inclusion.document, inclusion.line,
                            arena_join_path(&layer->layering->includes->arena,
                                            inclusion.document->file, inclusion.line->value));
}

static void reject(struct layer *layer, struct inclusion inclusion, struct verdict verdict) {
    struct property line = as_property(layer, inclusion);
    entity_rule(layer->layering->includes, line.key, line.written, line.place, verdict);
}

static const struct game_file *follow(struct layer *layer, struct inclusion inclusion) {
    struct loader *loader = layer->layering->loader;
    struct entity *includes = layer->layering->includes;
    struct property line = as_property(layer, inclusion);
    struct slice path = file_with_slashes(&loader->arena, line.written);
    const struct game_file *file = ts_find_file(loader->install, path);
    if (!file || !ts_is_text_file(file->path)) {
        WARN(loader, "include-missing", line.place, "there is no INI file %.*s to include",
             BRIEF(line.written));
        file = NULL;
    } else if (name_map_get(&layer->files, file->path)) {
        WARN(loader, "include-repeated", line.place,
             "%.*s is part of this layer already, and is read only once", BRIEF(line.written));
        reject(layer, inclusion,
               VERDICT(IGNORED, "include-repeated", "that file is part of this layer already"));
        return NULL;
    }
    includes->place = includes->place.line ? includes->place : line.place;
    entity_replace(includes, line, SET_AGAIN);
    entity_link(includes, line.key, file ? file->path : path, file ? FOUND : MISSING);
    return file;
}

/* Queues the files of one list, last first, unless the list is `refused`. */
static void read_list(struct layer *layer, const struct document *document, const struct node *list,
                      const char *refused, struct inclusions *pending) {
    if (!list)
        return;
    layer_claim(layer, layer_section(layer, list->name), SLICE("global"), SLICE(ARES_INCLUDE));
    for (const struct node *line = node_after(list) - 1; line != list; line--) {
        struct inclusion inclusion = {document, line};
        if (refused)
            reject(layer, inclusion, VERDICT(IGNORED, "include-ignored", refused));
        else if (!line->live)
            reject(layer, inclusion, SET_AGAIN);
        else
            loader_check(layer->layering->loader, VECTOR_PUSH(*pending, inclusion));
    }
}

static void read_lists(struct layer *layer, const struct document *document,
                       struct inclusions *pending) {
    const struct node *phobos = top_section(document, PHOBOS_INCLUDE);
    const struct node *ares = top_section(document, ARES_INCLUDE);
    const char *refused = NULL;
    if ((phobos || ares) && !layer->layering->has_extensions) {
        refused = "Tiberian Sun itself includes no files";
        WARN(layer->layering->loader, "include-ignored",
             document_place(document, phobos ? phobos : ares),
             "%s; give each as a source of its own to apply it", refused);
        layer->layering->is_partial = true;
    }
    read_list(layer, document, phobos, refused, pending);
    if (phobos && !refused)
        refused = "a file that has [" PHOBOS_INCLUDE "] has its [" ARES_INCLUDE "] ignored";
    read_list(layer, document, ares, refused, pending);
}

/* Included files come after the one that names them, depth first. */
bool layer_add_file(struct layer *layer, const struct game_file *file) {
    struct loader *loader = layer->layering->loader;
    struct inclusions pending = {0};
    bool loaded = loader_open(loader, file) != NULL;
    for (; file || pending.count; file = NULL) {
        file = file ? file : follow(layer, pending.items[--pending.count]);
        const struct document *document = loader_open(loader, file);
        if (!document)
            continue;
        name_map_put(&layer->files, file->path, file);
        layer_add_document(layer, document);
        read_lists(layer, document, &pending);
    }
    memory_free(pending.items);
    return loaded;
}
