#include "games/ts/layer.h"

#include "base/file_name.h"
#include "formats/ini.h"
#include "sources/ts_files.h"

#define ARES_INCLUDE "#include"
#define PHOBOS_INCLUDE "$Include"
#define PHOBOS_INHERITS "$Inherits"

enum { MOST_ANCESTORS = 256 };

/* What one file says about a section. */
struct section_part {
    const struct document *document;
    const struct node *node;
    struct section_part *older;
    struct section_part *parent; /* under Ares, the parent section as it stood at this heading */
    unsigned visit;
};

struct section *layer_section(const struct layer *layer, struct slice name) {
    return name_map_get(&layer->by_name, name);
}

static void add_section(struct layer *layer, const struct document *document,
                        const struct node *node) {
    struct loader *loader = layer->loader;
    struct place place = document_place(document, node);
    struct section *parent = node->value.data ? layer_section(layer, node->value) : NULL;
    if (node->value.data && !parent)
        WARN(loader, "unknown-parent", place,
             "no [%.*s] comes before this heading, so %.*s inherits nothing", BRIEF(node->value),
             BRIEF(node->name));

    struct section *section = layer_section(layer, node->name);
    if (!section) {
        section = loader_allocate(loader, sizeof *section);
        if (!section || !loader_check(loader, VECTOR_PUSH(layer->sections, section)))
            return;
        *section = (struct section){.name = node->name, .place = place};
        name_map_put(&layer->by_name, node->name, section);
    }
    struct section_part *part = loader_allocate(loader, sizeof *part);
    if (!part)
        return;
    *part =
        (struct section_part){document, node, section->newest, parent ? parent->newest : NULL, 0};
    section->newest = part;
    layer->has_phobos_inheritance |=
        layer->has_extensions && document_find(document, node, NODE_KEY, SLICE(PHOBOS_INHERITS));
}

static const struct game_file *find_included(struct layer *layer, struct slice written,
                                             struct place place) {
    struct loader *loader = layer->loader;
    const struct game_file *file =
        ts_find_file(loader->install, file_with_slashes(&loader->arena, written));
    if (!file || !ts_is_text_file(file->path)) {
        WARN(loader, "include-missing", place, "there is no INI file %.*s to include",
             BRIEF(written));
        return NULL;
    }
    if (!name_map_get(&layer->files, file->path))
        return file;
    WARN(loader, "include-repeated", place,
         "%.*s is part of this layer already, and is read only once", BRIEF(written));
    return NULL;
}

/* Included files come after the one that names them, depth first. */
bool layer_add_file(struct layer *layer, const struct game_file *file) {
    struct include {
        struct slice name;
        struct place place;
    };
    VECTOR(struct include) pending = {0};
    bool loaded = loader_open(layer->loader, file) != NULL;
    layer->by_name.exact = true;
    while (file || pending.count) {
        if (!file) {
            struct include next = pending.items[--pending.count];
            file = find_included(layer, next.name, next.place);
        }
        const struct document *document = loader_open(layer->loader, file);
        if (document)
            name_map_put(&layer->files, file->path, file);
        file = NULL;
        if (!document)
            continue;
        const struct node *root = document_root(document);
        FOR_EACH_SECTION (section, root)
            add_section(layer, document, section);

        const struct node *list =
            document_find(document, root, NODE_SECTION, SLICE(PHOBOS_INCLUDE));
        list = list ? list : document_find(document, root, NODE_SECTION, SLICE(ARES_INCLUDE));
        if (list && !layer->has_extensions)
            WARN(layer->loader, "include-ignored", document_place(document, list),
                 "Tiberian Sun itself includes no files; give each as a source of its own to apply "
                 "it");
        for (const struct node *key = list && layer->has_extensions ? node_after(list) - 1 : list;
             key != list; key--)
            if (key->live)
                loader_check(layer->loader,
                             VECTOR_PUSH(pending, (struct include){key->value,
                                                                   document_place(document, key)}));
    }
    memory_free(pending.items);
    return loaded;
}

/* A part still to be gone through. Only keys before `end_line` count, unless that is 0. */
struct visit {
    struct section_part *part;
    const struct document *limited;
    uint32_t end_line;
    bool inherited;
};

struct gathering {
    struct layer *layer;
    struct entries *out; /* from the highest rank down */
    struct name_map seen;
    VECTOR(struct visit) pending;
};

static void push_visit(struct gathering *gathering, struct visit visit) {
    if (visit.part)
        loader_check(gathering->layer->loader, VECTOR_PUSH(gathering->pending, visit));
}

/* Phobos seeks a missing key in the first parent, then in that one's parents, then in the second.
 */
static void push_phobos_parents(struct gathering *gathering, const struct section_part *newest) {
    const struct node *list = NULL;
    const struct section_part *part = newest;
    for (; part &&
           !(list = document_find(part->document, part->node, NODE_KEY, SLICE(PHOBOS_INHERITS)));
         part = part->older)
        continue;
    for (struct slice rest = list ? list->value : NO_SLICE; rest.size;) {
        size_t start = rest.size;
        while (start > 0 && rest.data[start - 1] != ',')
            start--;
        struct slice name = slice_trim(slice_after(rest, start));
        rest.size = start ? start - 1 : 0;
        struct section *parent = layer_section(gathering->layer, name);
        if (parent)
            parent->is_read = true;
        else
            WARN(gathering->layer->loader, "unknown-parent", document_place(part->document, list),
                 "there is no [%.*s] to inherit from", BRIEF(name));
        push_visit(gathering,
                   (struct visit){.part = parent ? parent->newest : NULL, .inherited = true});
    }
}

static void gather_keys(struct gathering *gathering, struct visit visit) {
    const struct section_part *part = visit.part;
    for (const struct node *key = node_after(part->node) - 1; key != part->node; key--) {
        if (visit.limited && part->document == visit.limited && key->line > visit.end_line)
            continue;
        struct entry entry = {key->name, key->value, document_place(part->document, key),
                              visit.inherited};
        if (slice_starts_with(key->name, ARES_APPEND) ||
            !name_map_add(&gathering->seen, key->name, key))
            loader_check(gathering->layer->loader, VECTOR_PUSH(*gathering->out, entry));
    }
}

static void gather(struct layer *layer, struct section *section, struct entries *out) {
    struct gathering gathering = {.layer = layer, .out = out, .seen.exact = true};
    size_t ancestors = 0;
    layer->visit++;
    push_visit(&gathering, (struct visit){.part = section->newest});
    while (gathering.pending.count && ancestors <= MOST_ANCESTORS) {
        struct visit visit = gathering.pending.items[--gathering.pending.count];
        struct section_part *part = visit.part;
        if (part->visit == layer->visit)
            continue;
        part->visit = layer->visit;
        ancestors += visit.inherited;
        gather_keys(&gathering, visit);

        /* What is pushed last ranks highest. */
        struct section *owner = layer_section(layer, part->node->name);
        owner->is_read = true;
        if (layer->has_phobos_inheritance && part == owner->newest)
            push_phobos_parents(&gathering, part);
        visit.part = part->older;
        push_visit(&gathering, visit);
        if (!layer->has_phobos_inheritance)
            push_visit(&gathering,
                       (struct visit){part->parent, part->document, part->node->line, true});
    }
    if (ancestors > MOST_ANCESTORS)
        REPORT_ERROR(layer->loader, "limit-exceeded", section->place,
                     "%.*s has more than %d ancestors; the rest are not read", BRIEF(section->name),
                     MOST_ANCESTORS);
    for (size_t i = 0; i < out->count / 2; i++) {
        struct entry swapped = out->items[i];
        out->items[i] = out->items[out->count - 1 - i];
        out->items[out->count - 1 - i] = swapped;
    }
    loader_free_map(layer->loader, &gathering.seen);
    memory_free(gathering.pending.items);
}

void layer_entries(struct layer *layer, struct section *section, struct entries *out) {
    out->count = 0;
    const struct section_part *part = section ? section->newest : NULL;
    if (!part)
        return;
    section->is_read = true;
    if (part->older || part->parent || layer->has_phobos_inheritance) {
        gather(layer, section, out);
        return;
    }
    FOR_EACH_KEY (key, part->node)
        loader_check(layer->loader,
                     VECTOR_PUSH(*out, (struct entry){key->name, key->value,
                                                      document_place(part->document, key), false}));
}

void layer_free(struct layer *layer) {
    memory_free((void *)layer->sections.items);
    loader_free_map(layer->loader, &layer->by_name);
    loader_free_map(layer->loader, &layer->files);
}

const struct entry *entries_find(const struct entries *entries, const char *key) {
    for (size_t i = 0; i < entries->count; i++)
        if (slice_equal(entries->items[i].key, slice_of(key)))
            return &entries->items[i];
    return NULL;
}
