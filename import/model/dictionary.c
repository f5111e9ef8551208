#include "model/dictionary.h"

#include "formats/number.h"

static struct kind *add_kind(struct dictionary *dictionary, struct slice name) {
    struct kind *kind = arena_allocate(&dictionary->arena, sizeof *kind);
    if (!kind || !VECTOR_PUSH(dictionary->kinds, kind)) {
        dictionary->arena.out_of_memory = true;
        return &dictionary->stand_in;
    }
    kind->name = arena_copy(&dictionary->arena, name);
    return kind;
}

static struct kind *find_kind(struct dictionary *dictionary, struct slice name) {
    dictionary->kind_by_name.exact = true;
    struct kind *kind = name_map_get(&dictionary->kind_by_name, name);
    if (!kind) {
        kind = add_kind(dictionary, name);
        name_map_put(&dictionary->kind_by_name, kind->name, kind);
    }
    return kind;
}

const struct kind *dictionary_kind(struct dictionary *dictionary, const char *name) {
    return find_kind(dictionary, slice_of(name));
}

static void drop_field(struct field_list *list, const struct field *field) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] != field)
            list->items[kept++] = list->items[i];
    list->count = kept;
}

static void add_field(struct dictionary *dictionary, struct kind *kind, const struct field *field) {
    if (kind == &dictionary->stand_in)
        return;
    struct field_list *list = field->is_pattern ? &kind->patterns : &kind->fields;
    if (!field->is_active) {
        list = &kind->inactive;
    } else if (!field->is_pattern) {
        const struct field *replaced = name_map_add(&kind->by_key, field->key, field);
        if (replaced) {
            drop_field(list, replaced);
            name_map_put(&kind->by_key, field->key, field);
        }
    }
    dictionary->arena.out_of_memory |= !VECTOR_PUSH(*list, field) || kind->by_key.out_of_memory;
}

static void add_fields_of(struct dictionary *dictionary, struct kind *kind,
                          const struct kind *other) {
    const struct field_list *lists[] = {&other->fields, &other->patterns, &other->inactive};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i]->count; j++)
            add_field(dictionary, kind, lists[i]->items[j]);
}

const struct kind *dictionary_combine(struct dictionary *dictionary, const char *general_name,
                                      const char *class_name) {
    const struct kind *general = dictionary_kind(dictionary, general_name);
    const struct kind *class = dictionary_kind(dictionary, class_name);
    struct kind *kind = add_kind(dictionary, general->name);
    kind->class = class->name;
    kind->row = general->row;
    add_fields_of(dictionary, kind, general);
    add_fields_of(dictionary, kind, class);
    return kind;
}

/* ---- Reading the rows ---- */

/* Ends the cell with a NUL, in place of its tab. */
static struct slice next_cell(struct slice *line) {
    struct slice cell = NO_SLICE;
    if (!slice_split(line, '\t', &cell) || cell.size == 0)
        return NO_SLICE;
    ((char *)cell.data)[cell.size] = '\0';
    return cell;
}

/* A number, or text, which needs quotes if it is empty or looks like a number. */
static struct value read_default(struct slice cell) {
    double number;
    if (cell.size && number_scan_real(cell, "", &number) == cell.size)
        return value_number(number);
    bool is_quoted = cell.size >= 2 && cell.data[0] == '\'';
    return value_text(is_quoted ? (struct slice){cell.data + 1, cell.size - 2} : cell);
}

static bool read_type(struct field *field, const char *const *type_names) {
    struct slice name = field->type_name;
    for (unsigned scale = 1; name.size && is_digit(name.data[name.size - 1]); scale *= 10)
        field->width += scale * (unsigned)(name.data[--name.size] - '0');
    while (type_names[field->type] && !slice_is(name, type_names[field->type]))
        field->type++;
    return type_names[field->type] != NULL;
}

static void read_traits(struct field *field) {
    static const char *const names[] = {"list", "words", "set", "exact", "named"};
    for (struct slice rest = field->trait_names, word; slice_next_word(&rest, &word);)
        for (size_t i = 0; i < COUNT_OF(names); i++)
            field->traits |= (unsigned)slice_is(word, names[i]) << i;
    const char *opening = slice_find(field->key, '{');
    field->is_pattern = opening != NULL;
    field->head = opening ? (size_t)(opening - field->key.data) : 0;
    field->tail = opening ? strlen(strrchr(opening, '}') + 1) : 0;
}

static bool read_row(struct dictionary *dictionary, struct slice line, struct field *field,
                     struct error *error) {
    field->file = next_cell(&line);
    field->kinds = next_cell(&line);
    field->key = next_cell(&line);
    field->type_name = next_cell(&line);
    field->default_value = read_default(next_cell(&line));
    struct slice *rest[] = {&field->unit,  &field->target, &field->trait_names, &field->better,
                            &field->topic, &field->label,  &field->description, &field->if_missing};
    for (size_t i = 0; i < COUNT_OF(rest); i++)
        *rest[i] = next_cell(&line);
    if (field->key.data && !read_type(field, dictionary->type_names))
        return FAIL(error, "the dictionary mistypes %s", field->key.data);
    read_traits(field);

    for (struct slice kinds = field->kinds, name; slice_next_word(&kinds, &name);) {
        struct kind *kind = find_kind(dictionary, name);
        if (field->key.data)
            add_field(dictionary, kind, field);
        else
            kind->row = field;
    }
    if (field->key.data && field->is_active)
        name_map_add(&dictionary->keys_in_use, field->key, field);
    return VECTOR_PUSH(dictionary->rows, field) || fail_out_of_memory(error);
}

bool dictionary_read(struct dictionary *dictionary, const char *engine, struct slice text,
                     bool is_active, struct error *error) {
    text = arena_copy(&dictionary->arena, text);
    for (struct slice line; slice_split(&text, '\n', &line);) {
        struct slice games = next_cell(&line);
        if (!games.data || games.data[0] == '#' ||
            !slice_is_one_of(slice_of(dictionary->game), games.data))
            continue;
        struct field *field = arena_allocate(&dictionary->arena, sizeof *field);
        if (!field)
            break;
        *field = (struct field){
            .id = dictionary->next_id++, .engine = slice_of(engine), .is_active = is_active};
        if (!read_row(dictionary, line, field, error))
            return false;
    }
    return !(dictionary->arena.out_of_memory || dictionary->kind_by_name.out_of_memory ||
             dictionary->keys_in_use.out_of_memory) ||
           fail_out_of_memory(error);
}

/* ---- Finding a key ---- */

static bool may_stand_for(struct slice open_part, char c) {
    if (slice_is(open_part, "{n}"))
        return is_digit(c);
    return c != '/' || slice_is(open_part, "{**}");
}

/* NOLINTNEXTLINE(misc-no-recursion): one level for each open part of a pattern */
static bool matches(struct slice pattern, struct slice key) {
    const char *opening = slice_find(pattern, '{');
    if (!opening)
        return slice_equal_nocase(pattern, key);
    struct slice head = slice_between(pattern.data, opening);
    if (!slice_equal_nocase(head, slice_head(key, head.size)))
        return false;
    struct slice open_part = slice_between(opening, strchr(opening, '}') + 1);
    pattern = slice_after(pattern, head.size + open_part.size);
    for (size_t end = head.size; end < key.size && may_stand_for(open_part, key.data[end]); end++)
        if (matches(pattern, slice_after(key, end + 1)))
            return true;
    return false;
}

/* The last that matches, as later rows replace earlier ones. */
static const struct field *find_match(const struct field_list *list, struct slice key) {
    for (size_t i = list->count; i-- > 0;) {
        const struct field *field = list->items[i];
        struct slice tail = slice_after(field->key, field->key.size - field->tail);
        if (key.size > field->head + field->tail &&
            slice_equal_nocase(tail, slice_after(key, key.size - tail.size)) &&
            matches(field->key, key))
            return field;
    }
    return NULL;
}

const struct field *kind_field(const struct kind *kind, struct slice key) {
    const struct field *field = name_map_get(&kind->by_key, key);
    return field ? field : find_match(&kind->patterns, key);
}

const struct field *kind_inactive_field(const struct kind *kind, struct slice key) {
    return find_match(&kind->inactive, key);
}

struct slice dictionary_target_kind(const struct dictionary *dictionary,
                                    const struct field *field) {
    const struct kind *kind = name_map_get(&dictionary->kind_by_name, field->target);
    return kind && kind->row && kind->row->target.data ? kind->row->target
                                                       : field_target_class(field);
}

void dictionary_free(struct dictionary *dictionary) {
    for (size_t i = 0; i < dictionary->kinds.count; i++) {
        struct kind *kind = dictionary->kinds.items[i];
        memory_free((void *)kind->fields.items);
        memory_free((void *)kind->patterns.items);
        memory_free((void *)kind->inactive.items);
        name_map_free(&kind->by_key);
    }
    memory_free((void *)dictionary->kinds.items);
    memory_free((void *)dictionary->rows.items);
    name_map_free(&dictionary->kind_by_name);
    name_map_free(&dictionary->keys_in_use);
    arena_free(&dictionary->arena);
}
