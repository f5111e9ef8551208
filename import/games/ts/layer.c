#include "games/ts/layer.h"

#include "formats/ini.h"
#include "model/written.h"

/* Each heir has its own copy of what it inherits, so a small file can ask for very many. A long
 * line counts as several. */
enum { MOST_ANCESTORS = 256, MOST_INHERITED_LINES = 1500000, BYTES_OF_A_LINE = 256 };

struct section *layer_section(const struct layer *layer, struct slice name) {
    return name_map_get(&layer->by_name, name);
}

static const struct node *phobos_parents(const struct section_part *part) {
    return document_find(part->document, part->node, NODE_KEY, SLICE(PHOBOS_INHERITS));
}

static void add_section(struct layer *layer, const struct document *document,
                        const struct node *node) {
    struct loader *loader = layer->layering->loader;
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
    *part = (struct section_part){.document = document,
                                  .node = node,
                                  .older = section->newest,
                                  .parent = parent ? parent->newest : NULL};
    section->newest = part;
    layer->has_phobos_inheritance |= layer->layering->has_extensions && phobos_parents(part);
}

void layer_add_document(struct layer *layer, const struct document *document) {
    layer->by_name.exact = true;
    FOR_EACH_SECTION (section, document_root(document))
        add_section(layer, document, section);
}

void layer_claim(struct layer *layer, struct section *section, struct slice kind, struct slice id) {
    if (!section || section->is_read)
        return;
    section->is_read = true;
    const struct inputs *donor =
        inputs_add(&layer->layering->loader->arena, NULL, kind, id, SAME_KEY);
    if (donor)
        section->as_donor = *donor;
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
    struct loader *loader;
    struct entries *out;  /* from the highest rank down */
    struct name_map seen; /* each key, to the part that gives it */
    VECTOR(struct visit) pending;
};

static void push_visit(struct gathering *gathering, struct visit visit) {
    if (visit.part)
        loader_check(gathering->loader, VECTOR_PUSH(gathering->pending, visit));
}

/* Phobos seeks a missing key in the first parent, then in that one's parents, then in the second.
 */
static void push_phobos_parents(struct gathering *gathering, const struct section_part *newest) {
    const struct node *list = NULL;
    const struct section_part *part = newest;
    while (part && !(list = phobos_parents(part)))
        part = part->older;
    for (struct slice rest = list ? list->value : NO_SLICE; rest.size;) {
        size_t start = rest.size;
        while (start > 0 && rest.data[start - 1] != ',')
            start--;
        struct slice name = slice_trim(slice_after(rest, start));
        rest.size = start ? start - 1 : 0;
        struct section *parent = layer_section(gathering->layer, name);
        if (!parent)
            WARN(gathering->loader, "unknown-parent", document_place(part->document, list),
                 "there is no [%.*s] to inherit from", BRIEF(name));
        push_visit(gathering,
                   (struct visit){.part = parent ? parent->newest : NULL, .inherited = true});
    }
}

static struct verdict why_beaten(struct arena *arena, const struct section_part *loser,
                                 const struct section_part *winner) {
    if (loser == winner)
        return SET_AGAIN;
    if (slice_equal(loser->node->name, winner->node->name))
        return VERDICT(OVERRIDDEN, "merged-later",
                       arena_format(arena,
                                    "overwritten: %.*s is merged into the same layer after this "
                                    "file, and sets the key again",
                                    WHOLE(winner->document->file))
                           .data);
    if (!loser->is_inherited)
        return VERDICT(OVERRIDDEN, "parent-copied",
                       "a later heading of this section copies a parent's value over it");
    if (winner->is_inherited)
        return VERDICT(OVERRIDDEN, "parent-value",
                       "a parent's value, and a parent that ranks higher has the key too");
    return VERDICT(OVERRIDDEN, "parent-value",
                   "a parent's value, which the section that inherits it replaces");
}

static void gather_keys(struct gathering *gathering, struct visit visit,
                        const struct section *owner) {
    const struct section_part *part = visit.part;
    const struct section_part *last_winner = NULL;
    struct verdict verdict = SET_AGAIN;
    for (const struct node *key = node_after(part->node) - 1; key != part->node; key--) {
        if (visit.limited && part->document == visit.limited && key->line > visit.end_line)
            continue;
        struct entry entry = entry_of(part->document, key);
        entry.donor = visit.inherited ? owner : NULL;
        const struct section_part *winner = slice_starts_with(key->name, ARES_APPEND)
                                                ? NULL
                                                : name_map_add(&gathering->seen, key->name, part);
        if (!winner) {
            loader_check(gathering->loader, VECTOR_PUSH(*gathering->out, entry));
            continue;
        }
        /* A parent's own parents are followed, and not replaced. */
        if (visit.inherited && slice_equal(key->name, SLICE(PHOBOS_INHERITS)))
            continue;
        if (winner != last_winner)
            verdict = why_beaten(&gathering->loader->arena, part, last_winner = winner);
        loader_check(gathering->loader,
                     VECTOR_PUSH(gathering->out->beaten, (struct beaten_entry){entry, verdict}));
    }
}

static bool may_inherit(struct layering *layering, const struct section *heir,
                        const struct section_part *parent) {
    if (layering->inherited_lines > MOST_INHERITED_LINES)
        return false;
    FOR_EACH_CHILD (key, parent->node)
        layering->inherited_lines += 1 + (key->name.size + key->value.size) / BYTES_OF_A_LINE;
    if (layering->inherited_lines > MOST_INHERITED_LINES)
        REPORT_ERROR(
            layering->loader, "limit-exceeded", heir->place,
            "sections inherit more than %d lines in all; %.*s and the rest inherit no more",
            MOST_INHERITED_LINES, BRIEF(heir->name));
    return layering->inherited_lines <= MOST_INHERITED_LINES;
}

#define REVERSE(vector, type)                                                                      \
    for (size_t i = 0, j = (vector).count; i + 1 < j; i++, j--) {                                  \
        type swapped = (vector).items[i];                                                          \
        (vector).items[i] = (vector).items[j - 1];                                                 \
        (vector).items[j - 1] = swapped;                                                           \
    }

static void gather(struct layer *layer, struct section *section, struct entries *out) {
    struct loader *loader = layer->layering->loader;
    struct gathering gathering = {.layer = layer, .loader = loader, .out = out, .seen.exact = true};
    size_t ancestors = 0;
    layer->visit++;
    push_visit(&gathering, (struct visit){.part = section->newest});
    while (gathering.pending.count && ancestors <= MOST_ANCESTORS) {
        struct visit visit = gathering.pending.items[--gathering.pending.count];
        struct section_part *part = visit.part;
        if (part->visit == layer->visit ||
            (visit.inherited && !may_inherit(layer->layering, section, part)))
            continue;
        part->visit = layer->visit;
        part->is_inherited = visit.inherited;
        ancestors += visit.inherited;
        struct section *owner = layer_section(layer, part->node->name);
        if (!owner)
            break;
        owner->is_parent |= visit.inherited;
        gather_keys(&gathering, visit, owner);

        /* What is pushed last ranks highest. */
        if (layer->has_phobos_inheritance && part == owner->newest)
            push_phobos_parents(&gathering, part);
        visit.part = part->older;
        push_visit(&gathering, visit);
        if (!layer->has_phobos_inheritance)
            push_visit(&gathering,
                       (struct visit){part->parent, part->document, part->node->line, true});
    }
    if (ancestors > MOST_ANCESTORS)
        REPORT_ERROR(loader, "limit-exceeded", section->place,
                     "%.*s has more than %d ancestors; the rest are not read", BRIEF(section->name),
                     MOST_ANCESTORS);
    REVERSE(*out, struct entry)
    REVERSE(out->beaten, struct beaten_entry)
    loader_free_map(loader, &gathering.seen);
    memory_free(gathering.pending.items);
}

void entries_read(struct loader *loader, const struct document *document,
                  const struct node *section, struct entries *out) {
    out->count = out->beaten.count = 0;
    FOR_EACH_CHILD (key, section) {
        struct entry entry = entry_of(document, key);
        loader_check(loader,
                     key->live ? VECTOR_PUSH(*out, entry)
                               : VECTOR_PUSH(out->beaten, (struct beaten_entry){entry, SET_AGAIN}));
    }
}

void layer_entries(struct layer *layer, struct section *section, struct entries *out) {
    out->count = out->beaten.count = 0;
    const struct section_part *part = section ? section->newest : NULL;
    if (!part)
        return;
    if (part->older || part->parent || (layer->has_phobos_inheritance && phobos_parents(part)))
        gather(layer, section, out);
    else
        entries_read(layer->layering->loader, part->document, part->node, out);
}

void layer_free(struct layer *layer) {
    memory_free((void *)layer->sections.items);
    loader_free_map(layer->layering->loader, &layer->by_name);
    loader_free_map(layer->layering->loader, &layer->files);
}

const struct entry *entries_find(const struct entries *entries, const char *key) {
    for (size_t i = 0; i < entries->count; i++)
        if (slice_equal(entries->items[i].key, slice_of(key)))
            return &entries->items[i];
    return NULL;
}

bool is_one_of_headings(struct slice name, const char *headings) {
    for (struct slice rest = slice_of(headings), heading; slice_split(&rest, ',', &heading);)
        if (slice_equal(name, heading))
            return true;
    return false;
}
