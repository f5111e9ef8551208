#include "store/packed_entity.h"

#include "model/gist.h"
#include "model/packed.h"
#include "store/message.h"

enum { PARTS_SEARCHED = 8, SPAN_SIZE_BITS = 27, NO_PROPERTY = 0 };

/* The properties that one file, or one call of a macro, gives an entity. Many entities have the
 * same from a parent or an include, so that is how they are divided into runs. */
struct entity_part {
    struct place origin; /* their file, and the least of their lines and of their starts */
    bool is_inherited, is_call;
    uint32_t first, last; /* 1 + a property's position; `next_in_part` leads from one to the next */
};

struct run_row {
    uint64_t order;       /* the first bytes of the key */
    struct slice key;     /* folded as NOCASE does, once it is time to sort */
    uint32_t start, size; /* in the packer's `run` */
};

struct defaults_run {
    const struct kind *kind;
    struct digest digest;
    bool is_empty;
};

/* ---- Runs ---- */

/* True the first time. */
static bool note_sent(struct entity_packer *packer, struct name_map *sent, struct slice hash) {
    sent->exact = true;
    if (name_map_get(sent, hash))
        return false;
    name_map_put(sent, arena_copy(&packer->arena, hash), packer);
    return true;
}

/* The columns `line` and `span`, which count from the origin so that a run can move as a whole. */
static inline void pack_place(struct buffer *out, struct place place, struct place origin) {
    pack(out, place.line ? value_integer((int64_t)place.line - origin.line) : NULL_VALUE);
    pack(out, place.value.start ? value_integer((int64_t)(place.value.start - origin.value.start)
                                                    << SPAN_SIZE_BITS |
                                                place.value.size)
                                : NULL_VALUE);
}

static void pack_origin(struct buffer *out, struct place origin) {
    PACK(out, value_text(origin.file), line_value(origin), value_integer(origin.value.start));
}

static void widen_origin(struct place *origin, struct place place) {
    if (place.line && (!origin->line || place.line < origin->line))
        origin->line = place.line;
    if (place.value.start && (!origin->value.start || place.value.start < origin->value.start))
        origin->value.start = place.value.start;
}

/* Most values are written just as SQLite prints them, and 0 stands for that. */
static struct value written_value(const struct property *property) {
    struct value value = property->value;
    int64_t integer;
    bool is_same = value.type == VALUE_TEXT
                       ? property->written.data && slice_equal(value.text, property->written)
                       : value.type == VALUE_INTEGER &&
                             is_plain_integer(property->written, &integer) &&
                             integer == value.integer;
    return is_same ? value_integer(0) : value_text(property->written);
}

static void add_row(struct entity_packer *packer, const struct property *property,
                    const struct field *field, struct property_notes notes, struct place origin) {
    struct buffer *run = &packer->run;
    size_t start = run->size;
    size_t nested = pack_nested_begin(run);
    pack(run, value_text(property->key));
    pack(run, property->value);
    pack(run, written_value(property));
    pack(run, value_integer(property->provenance));
    pack_place(run, property->place, origin);
    pack(run, field ? value_integer(field->id) : NULL_VALUE);
    pack(run, notes.gist);
    pack(run, notes.targets);
    pack(run, property->inputs ? value_integer((int64_t)property->inputs->hash) : NULL_VALUE);
    pack_nested_end(run, nested);
    packer->arena.out_of_memory |=
        !VECTOR_PUSH(packer->rows, (struct run_row){.key = property->key,
                                                    .start = (uint32_t)start,
                                                    .size = (uint32_t)(run->size - start)});

    /* A list goes with the first run that uses it. If that run is stored already, so is the list.
     */
    const struct inputs *inputs = property->inputs;
    if (inputs && note_sent(packer, &packer->sent_inputs,
                            (struct slice){(const char *)&inputs->hash, sizeof inputs->hash}))
        for (const struct inputs *input = inputs; input; input = input->rest)
            PACK(&packer->inputs, value_integer((int64_t)inputs->hash), value_text(input->kind),
                 value_text(input->id), value_text(input->key));
}

static int compare_rows(const void *left, const void *right) {
    const struct run_row *a = left;
    const struct run_row *b = right;
    if (a->order != b->order)
        return a->order < b->order ? -1 : 1;
    int order =
        memcmp(a->key.data, b->key.data, a->key.size < b->key.size ? a->key.size : b->key.size);
    return order ? order : (a->key.size > b->key.size) - (a->key.size < b->key.size);
}

/* In the order of the table's key, which makes each insertion an append. */
static void add_sorted_rows(struct entity_packer *packer, struct buffer *out) {
    packer->folded.size = 0;
    char *at = buffer_extend(&packer->folded, packer->run.size); /* which has all the keys */
    for (size_t i = 0; at && i < packer->rows.count && !packer->run.out_of_memory; i++) {
        struct run_row *row = &packer->rows.items[i];
        const struct slice key = row->key;
        for (size_t j = 0; j < key.size; j++)
            at[j] = (char)(is_letter(key.data[j]) ? key.data[j] | ('a' - 'A') : key.data[j]);
        uint64_t order = 0;
        for (size_t j = 0; j < sizeof order; j++)
            order = order << 8 | (j < key.size ? (unsigned char)at[j] : 0);
        *row = (struct run_row){order, {at, key.size}, row->start, row->size};
        at += key.size;
    }
    VECTOR_SORT(packer->rows, compare_rows);
    for (size_t i = 0; i < packer->rows.count && !packer->run.out_of_memory; i++)
        buffer_add(out, packer->run.data + packer->rows.items[i].start, packer->rows.items[i].size);
}

/* Ends the run in hand, and sends it unless it has been sent. */
static struct digest finish_run(struct entity_packer *packer, struct buffer *out,
                                const char *table) {
    struct digest digest = digest_of(buffer_slice(&packer->run));
    if (note_sent(packer, &packer->sent_runs, digest_slice(&digest))) {
        PACK(out, value_integer(MESSAGE_RUN), value_blob(digest_slice(&digest)),
             value_string(table));
        size_t rows = pack_nested_begin(out);
        if (packer->rows.count)
            add_sorted_rows(packer, out);
        else
            buffer_add_slice(out, buffer_slice(&packer->run));
        pack_nested_end(out, rows);
        pack(out, value_blob(buffer_slice(&packer->inputs)));
    }
    packer->run.size = packer->inputs.size = packer->rows.count = 0;
    return digest;
}

/* ---- Parts ---- */

static bool is_same_file(struct slice a, struct slice b) {
    return a.data == b.data ? a.size == b.size : slice_equal(a, b);
}

/* The first part has what the entity's own file says, and what is worked out. */
static struct entity_part *part_for(struct entity_packer *packer, const struct property *property) {
    struct place place = property->place;
    struct entity_part *parts = packer->parts.items;
    bool is_inherited = property->provenance == INHERITED;
    bool is_call = property->provenance == FROM_FILE && property->inputs && property->written.data;
    if (!place.line || (!is_inherited && !is_call && is_same_file(place.file, parts->origin.file)))
        return parts;
    for (size_t i = packer->parts.count; i-- > 1 && i + PARTS_SEARCHED >= packer->parts.count;)
        if (parts[i].is_inherited == is_inherited && parts[i].is_call == is_call &&
            (!is_call || parts[i].origin.line == place.line) &&
            is_same_file(parts[i].origin.file, place.file))
            return &parts[i];
    struct entity_part part = {place_at(place.file, place.line), is_inherited, is_call, 0, 0};
    if (VECTOR_PUSH(packer->parts, part))
        return &packer->parts.items[packer->parts.count - 1];
    packer->arena.out_of_memory = true;
    return parts;
}

static bool divide_into_parts(struct entity_packer *packer, const struct entity *entity) {
    packer->parts.count = 0;
    if (!VECTOR_RESERVE(packer->next_in_part, entity->properties.count + 1) ||
        !VECTOR_PUSH(packer->parts,
                     (struct entity_part){.origin = place_at(entity->place.file, 0)}))
        return false;
    for (uint32_t number = 1; number <= entity->properties.count; number++) {
        const struct property *property = &entity->properties.items[number - 1].property;
        struct entity_part *part = part_for(packer, property);
        *(part->last ? &packer->next_in_part.items[part->last] : &part->first) = number;
        packer->next_in_part.items[part->last = number] = NO_PROPERTY;
        widen_origin(&part->origin, property->place);
    }
    return true;
}

static void add_part(struct entity_packer *packer, const struct digest *run, bool is_defaults,
                     struct place origin) {
    PACK(&packer->packed_parts, value_integer(is_defaults), value_blob(digest_slice(run)));
    size_t columns = pack_nested_begin(&packer->packed_parts);
    pack_origin(&packer->packed_parts, origin);
    pack_nested_end(&packer->packed_parts, columns);
}

static void add_defaults(struct entity_packer *packer, struct buffer *out,
                         const struct kind *kind) {
    size_t i = packer->defaults.count;
    while (i > 0 && packer->defaults.items[i - 1].kind != kind)
        i--;
    struct defaults_run run =
        i ? packer->defaults.items[i - 1] : (struct defaults_run){.kind = kind};
    if (i == 0) {
        for (size_t j = 0; j < kind->fields.count; j++) {
            const struct field *field = kind->fields.items[j];
            struct property property = {
                .key = field->key, .value = field->default_value, .provenance = BY_DEFAULT};
            struct held_property held = {.property = property, .field = field};
            if (property.value.type != VALUE_NULL)
                add_row(packer, &property, field,
                        (struct property_notes){.gist = gist_of(&held, NULL, &packer->arena)},
                        NOWHERE);
        }
        run.is_empty = packer->rows.count == 0;
        if (!run.is_empty)
            run.digest = finish_run(packer, out, "property");
        packer->arena.out_of_memory |= !VECTOR_PUSH(packer->defaults, run);
    }
    if (!run.is_empty)
        add_part(packer, &run.digest, true, NOWHERE);
}

static void pack_parts(struct entity_packer *packer, struct buffer *out,
                       const struct entity *entity, const struct property_notes *notes) {
    packer->packed_parts.size = 0;
    if (!divide_into_parts(packer, entity)) {
        packer->arena.out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < packer->parts.count; i++) {
        const struct entity_part *part = &packer->parts.items[i];
        for (uint32_t number = part->first; number; number = packer->next_in_part.items[number]) {
            const struct held_property *held = &entity->properties.items[number - 1];
            add_row(packer, &held->property, held->field, notes[number - 1], part->origin);
        }
        if (part->first) {
            struct digest run = finish_run(packer, out, "property");
            add_part(packer, &run, false, part->origin);
        }
    }
    add_defaults(packer, out, entity->kind);
}

static struct value shape_of(const struct entity *entity) {
    uint64_t hash = 0;
    for (size_t i = 0; i < entity->properties.count; i++)
        hash += hash_name(entity->properties.items[i].property.key, false, 0);
    return value_integer((int64_t)hash);
}

struct digest pack_entity(struct entity_packer *packer, struct buffer *out,
                          const struct entity *entity, const struct property_notes *notes) {
    pack_parts(packer, out, entity, notes);
    pack(out, value_integer(MESSAGE_STATE));
    size_t start = out->size;
    PACK(out, value_text(entity->kind->name), value_text(entity->id));
    /* Unless it has twins its name is hashed too, so that no other entity shares its state. */
    size_t hashed = entity->has_twins ? out->size : start;
    size_t columns = pack_nested_begin(out);
    PACK(out, value_text(entity->kind->class), value_text(entity->place.file),
         line_value(entity->place), shape_of(entity));
    pack_nested_end(out, columns);
    PACK(out, value_blob(buffer_slice(&packer->packed_parts)),
         value_blob(buffer_slice(&entity->rows)));

    struct digest state = digest_of(slice_after(buffer_slice(out), hashed));
    start = out->size;
    PACK(out, value_blob(digest_slice(&state)), value_blob(buffer_slice(&entity->install_rows)));
    return digest_of(slice_after(buffer_slice(out), start));
}

/* ---- Rulings ---- */

/* Whether a line goes into the same row of `ruling` as the one before it. */
static bool continues(const struct ruling *line, const struct ruling *before) {
    return line->key.data && line->verdict.copy == before->verdict.copy &&
           is_same_file(line->place.file, before->place.file) &&
           strcmp(line->verdict.reason, before->verdict.reason) == 0 &&
           slice_equal(line->verdict.why, before->verdict.why);
}

static void pack_ruling(struct entity_packer *packer, struct buffer *out,
                        const struct entity *entity, const struct ruling *first,
                        const struct ruling *end) {
    static const char *const outcomes[] = {
        [WON] = "won", [OVERRIDDEN] = "overridden", [IGNORED] = "ignored"};
    struct place origin = place_at(first->place.file, 0);
    for (const struct ruling *line = first; line < end; line++)
        widen_origin(&origin, line->place);
    int64_t position = 0;
    for (const struct ruling *line = first + !first->key.data; line < end; line++) {
        size_t columns = pack_nested_begin(&packer->run);
        PACK(&packer->run, value_integer(position++), value_text(line->key),
             value_text(line->written));
        pack_place(&packer->run, line->place, origin);
        pack_nested_end(&packer->run, columns);
    }
    struct digest run = position ? finish_run(packer, out, "ruled_line") : (struct digest){0};

    struct verdict verdict = first->verdict;
    PACK(out, value_integer(MESSAGE_RULING),
         position ? value_blob(digest_slice(&run)) : NULL_VALUE);
    size_t columns = pack_nested_begin(out);
    PACK(out, value_text(entity->kind->name), value_text(entity->id),
         value_integer(packer->ruling_count++), value_string(outcomes[verdict.outcome]),
         value_string(verdict.reason), value_text(verdict.why), value_integer(!first->key.data),
         verdict.copy ? value_integer((int64_t)verdict.copy - 1) : NULL_VALUE);
    pack_origin(out, origin);
    pack_nested_end(out, columns);
}

void pack_rulings(struct entity_packer *packer, struct buffer *out, const struct entity *entity) {
    const struct ruling *end = entity->rulings.items + entity->rulings.count;
    for (const struct ruling *first = entity->rulings.items, *next; first < end; first = next) {
        for (next = first + 1; next < end && continues(next, next - 1);)
            next++;
        pack_ruling(packer, out, entity, first, next);
    }
}

bool entity_packer_has_failed(const struct entity_packer *packer) {
    return packer->arena.out_of_memory || packer->sent_runs.out_of_memory ||
           packer->sent_inputs.out_of_memory || packer->run.out_of_memory ||
           packer->inputs.out_of_memory || packer->folded.out_of_memory ||
           packer->packed_parts.out_of_memory;
}

void entity_packer_free(struct entity_packer *packer) {
    name_map_free(&packer->sent_runs);
    name_map_free(&packer->sent_inputs);
    memory_free(packer->defaults.items);
    memory_free(packer->parts.items);
    memory_free(packer->next_in_part.items);
    memory_free(packer->rows.items);
    buffer_free(&packer->run);
    buffer_free(&packer->inputs);
    buffer_free(&packer->folded);
    buffer_free(&packer->packed_parts);
    arena_free(&packer->arena);
}
