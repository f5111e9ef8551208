/* From text to the value that the game keeps, with a diagnostic where the two part ways. */
#include "base/invisible.h"
#include "formats/invisible_check.h"
#include "formats/tdf.h"
#include "games/ta/ta.h"

#include <inttypes.h>

enum field_type { SIGNED, UNSIGNED, FLAG, REAL, FIXED, TICKS, TEXT, DERIVED };

const char *const ta_field_types[] = {
    [SIGNED] = "int", [UNSIGNED] = "uint",   [FLAG] = "flag",
    [REAL] = "real",  [FIXED] = "fixed",     [TICKS] = "ticks",
    [TEXT] = "text",  [DERIVED] = "derived", NULL,
};

/* The parser has already reported a value that swallowed the next pair. */
static bool has_run_on(const struct node *key) {
    return slice_find(key->value, '\n') && slice_find(key->value, '=');
}

static void report_misread(struct ta *ta, const struct document *document, const struct node *key,
                           size_t used, double number) {
    if (has_run_on(key))
        return;
    struct slice rest = slice_after(key->value, used);
    const char *cause = "it stops at the first character that is not part of a number";
    if (slice_is_one_of(key->value, "true false yes no"))
        cause = "it understands only 1 and 0";
    else if (used && rest.size > 1 && rest.data[0] == ',' && is_digit(rest.data[1]))
        cause = "it stops at a comma, and takes only a point for decimals";
    WARN(ta->loader, "number-misread", document_place(document, key),
         "the game reads %.*s=%.*s as %.15g: %s", BRIEF(key->name), BRIEF(key->value), number,
         cause);
}

static void report_overflow(struct ta *ta, const struct document *document, const struct node *key,
                            unsigned bits, double kept) {
    WARN(ta->loader, "number-overflow", document_place(document, key),
         "%.*s=%.*s does not fit in %u bit%s, so the game reads it as %.15g", BRIEF(key->name),
         BRIEF(key->value), bits, bits == 1 ? "" : "s", kept);
}

int64_t ta_read_integer(struct ta *ta, const struct document *document, const struct node *key,
                        unsigned bits, bool is_signed) {
    const size_t digits_that_always_fit = 9;
    int32_t whole;
    size_t used = number_scan_integer(key->value, &whole);
    int64_t kept = number_keep_bits(whole, bits, is_signed);

    if (kept != whole || (used > digits_that_always_fit &&
                          tdf_real(slice_head(key->value, used)) != (double)whole)) {
        report_overflow(ta, document, key, bits, (double)kept);
    } else if (used < key->value.size) {
        double real;
        if (number_scan_real(key->value, "", &real) < key->value.size)
            report_misread(ta, document, key, used, (double)kept);
        else if (real != (double)whole)
            NOTE(ta->loader, "fraction-dropped", document_place(document, key),
                 "%.*s is a whole number, so the game reads %.*s as %" PRId64, BRIEF(key->name),
                 BRIEF(key->value), kept);
    }
    return kept;
}

double ta_read_real(struct ta *ta, const struct document *document, const struct node *key) {
    double real;
    size_t used = tdf_scan_real(key->value, &real);
    if (used < key->value.size)
        report_misread(ta, document, key, used, real);
    return real;
}

/* A real that is stored as a whole number of steps, `scale` to the unit. */
static double read_scaled(struct ta *ta, const struct document *document, const struct node *key,
                          double scale, unsigned bits, bool is_signed) {
    double steps = ta_read_real(ta, document, key) * scale;
    double kept = (double)number_keep_bits(steps, bits, is_signed);
    if (!(steps - kept < 1 && kept - steps < 1))
        report_overflow(ta, document, key, bits, kept / scale);
    return kept / scale;
}

static struct slice read_text(struct ta *ta, const struct field *field,
                              const struct document *document, const struct node *key) {
    struct slice kept =
        field->width ? slice_first_characters(key->value, field->width - 1) : key->value;
    if (kept.size < key->value.size && !has_run_on(key)) {
        bool is_only_shown =
            slice_ends_with(field->key, "description") || slice_is(field->key, "name");
        diagnose(&ta->loader->diagnostics, is_only_shown ? SEVERITY_NOTE : SEVERITY_WARNING,
                 "text-cut", document_place(document, key),
                 "the game keeps only %u characters of %.*s", field->width - 1, BRIEF(key->name));
    }
    return kept;
}

static struct value read_value(struct ta *ta, const struct field *field,
                               const struct document *document, const struct node *key) {
    const double fixed_point_one = 65536;
    switch (field->type) {
    case SIGNED:
    case UNSIGNED:
        return value_integer(
            ta_read_integer(ta, document, key, field->width, field->type == SIGNED));
    case FLAG:
        return value_integer(ta_read_integer(ta, document, key, 1, false));
    case REAL:
        return value_number(ta_read_real(ta, document, key));
    case FIXED:
        return value_number(read_scaled(ta, document, key, fixed_point_one, 32, true));
    case TICKS:
        return value_number(read_scaled(ta, document, key, TICKS_PER_SECOND, field->width, false));
    default:
        return value_text(read_text(ta, field, document, key));
    }
}

/* The game puts the usual extension in place of any that is written. */
static void link_to_file(struct entity *entity, struct slice path, struct slice name) {
    for (size_t size = name.size; size-- > 0;) {
        if (name.data[size] == '.') {
            entity_link(entity, path, slice_head(name, size), BY_NAME);
            return;
        }
    }
}

void ta_read_key(struct ta *ta, struct entity *entity, const struct document *document,
                 const struct node *key, struct slice path) {
    const struct field *field = kind_field(entity->kind, path);
    if (field && field->type == DERIVED) {
        entity_rule(entity, path, key->value, document_place(document, key), WORKED_OUT);
    } else if (field && key->live) {
        struct property property = written_property(document, key, path);
        property.value = read_value(ta, field, document, key);
        entity_set_field(entity, field, property);
        if (slice_starts_with(field->target, FILE_TARGET))
            link_to_file(entity, path, property.value.text);
    } else {
        entity_keep_key(entity, document, key, path);
    }
}

void ta_read_section(struct ta *ta, struct entity *entity, const struct document *document,
                     const struct node *section, struct slice prefix) {
    for (struct key_walk walk = KEY_WALK(entity, document, section, prefix); key_walk_next(&walk);)
        ta_read_key(ta, entity, document, walk.node, walk.path);
}

void ta_read_child(struct ta *ta, struct entity *entity, const struct document *document,
                   const struct node *child, struct slice prefix) {
    struct slice path = entity_path_of(entity, document, child, prefix);
    if (child->kind == NODE_KEY)
        ta_read_key(ta, entity, document, child, path);
    else
        ta_read_section(ta, entity, document, child, path);
}

struct entity ta_entity(struct ta *ta, const char *kind, struct slice id,
                        const struct document *document, const struct node *section) {
    return (struct entity){.kind = dictionary_kind(ta->loader->dictionary, kind),
                           .id = id,
                           .place = document_place(document, section)};
}

/* The parser takes a key called Name for prose, but here other files refer to it. */
bool ta_take_id(struct ta *ta, struct entity *entity, const char *field) {
    struct slice id = entity_text(entity, field);
    if (invisible_find(id).data)
        WARN(ta->loader, INVISIBLE_CHARACTER, entity_get(entity, field).place,
             "the game takes an invisible character for part of the name '%.*s', so other files "
             "must have it too; delete it",
             BRIEF(id));
    if (id.size)
        entity->id = id;
    return id.size > 0;
}
