/* Which units exist. The game lists the files in units/ for their names, and only later opens
 * units/<UnitName>.fbi for each one's statistics. */
#include "base/file_name.h"
#include "formats/tdf.h"
#include "games/ta/ta.h"

enum { UNIT_NAME_CHARACTERS = 31, MOST_UNITS = 511 };

#define COPYRIGHT_START "Copyright "
#define COPYRIGHT_END " Humongous Entertainment. All rights reserved."

static bool is_retail_copyright(struct slice text) {
    const size_t year = 4;
    return slice_equal(slice_head(text, strlen(COPYRIGHT_START)), SLICE(COPYRIGHT_START)) &&
           slice_equal(slice_after(text, strlen(COPYRIGHT_START) + year), SLICE(COPYRIGHT_END));
}

/* Patched games lift these two tests, so such a unit is kept. */
static void check_admission(struct ta *ta, const struct document *document,
                            const struct node *section) {
    const struct node *version = ta_key(document, section, "Version");
    if (version && tdf_real(version->value) >= 3.2)
        WARN(ta->loader, "unit-version", document_place(document, version),
             "the retail game drops a unit whose Version is 3.2 or more; rtsql keeps it");
    const struct node *copyright = ta_key(document, section, "Copyright");
    if (!copyright || !is_retail_copyright(copyright->value))
        WARN(ta->loader, "unit-copyright",
             document_place(document, copyright ? copyright : section),
             "the retail game drops a unit without Copyright=" COPYRIGHT_START "1997" COPYRIGHT_END
             "; rtsql keeps it");
}

static struct slice unit_name(const struct document *document, const struct node *section) {
    return slice_first_characters(ta_text(document, section, "UnitName", NO_SLICE),
                                  UNIT_NAME_CHARACTERS);
}

static const struct node *unit_section(const struct document *document) {
    return document_find(document, document_root(document), NODE_SECTION, SLICE("UNITINFO"));
}

static void rule_as(struct ta *ta, struct slice id, const struct document *document,
                    struct verdict verdict) {
    struct entity lost = ta_entity(ta, "unit", id, document, document_root(document));
    FOR_EACH_SECTION (section, document_root(document)) {
        const char *slot = ta_embedded_slot(ta, section->name);
        if (slot)
            ta_rule_section(ta, "weapon", arena_join_path(&lost.arena, id, slice_of(slot)),
                            document, section, verdict);
        else if (slice_is(section->name, "UNITINFO"))
            entity_rule_section(&lost, document, section, SLICE(""), verdict);
    }
    if (lost.rulings.count == 0)
        entity_rule(&lost, NO_SLICE, NO_SLICE, place_at(document->file, 1), verdict);
    for (size_t i = 0; i < lost.rulings.count; i++)
        lost.rulings.items[i].key = ta_unit_property(lost.rulings.items[i].key);
    loader_emit_rulings(ta->loader, &lost);
}

/* Users also look for a unit by the name of its file. */
void ta_rule_unit(struct ta *ta, const struct document *document, struct verdict verdict) {
    struct slice name = unit_name(document, unit_section(document));
    struct slice stem = file_stem(document->file);
    rule_as(ta, name.size ? name : stem, document, verdict);
    if (name.size && !slice_equal_nocase(name, stem))
        ta_rule_file(ta, "unit", stem, document->file, verdict);
}

/* Of two files with one UnitName, the one that is called after it wins, or else the first. */
static void add_unit(struct ta *ta, const struct game_file *file, const struct document *document,
                     const struct node *section) {
    struct slice name = unit_name(document, section);
    if (name.size == 0) {
        ta_rule_unit(ta, document,
                     DISMISS(ta, "unit-without-name", document_place(document, section),
                             "%.*s has no UnitName, so the game can neither find this unit nor "
                             "read its statistics",
                             BRIEF(file_name(file->path))));
        return;
    }
    if (!ta->kingdoms)
        check_admission(ta, document, section);

    struct ta_unit *unit = name_map_get(&ta->unit_by_name, name);
    if (unit && !slice_equal_nocase(file_stem(file->path), name))
        return;
    if (!unit) {
        unit = loader_allocate(ta->loader, sizeof *unit);
        if (!unit || !loader_check(ta->loader, VECTOR_PUSH(ta->units, unit)))
            return;
        name_map_put(&ta->unit_by_name, name, unit);
    }
    *unit = (struct ta_unit){.entity = ta_entity(ta, "unit", name, document, section),
                             .document = document,
                             .section = section,
                             .file = file,
                             .has_statistics = true};
}

static void find_statistics(struct ta *ta, struct ta_unit *unit) {
    struct slice id = unit->entity.id;
    if (slice_equal_nocase(file_stem(unit->file->path), id))
        return;
    struct slice name = arena_format(&ta->loader->arena, "%.*s.fbi", WHOLE(id));
    const struct document *document = ta_open(ta, ta_find_file(ta, "units", name));
    const struct node *section = document ? unit_section(document) : NULL;
    struct verdict verdict = DISMISS(
        ta, "unit-file-name", unit->entity.place,
        "the game takes this unit's statistics from %.*s, %s", BRIEF(name),
        section ? "not from this file"
                : "which it cannot read, so all but its names, side, model and costs is 0; rename "
                  "the file");
    unit->has_statistics = section != NULL;
    unit->on_statistics = verdict;
    if (section) {
        rule_as(ta, id, unit->document, verdict);
        unit->document = document;
        unit->section = section;
    }
}

/* Returns the file at which the game stops, if there is one. */
static const struct game_file *list_units(struct ta *ta) {
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_UNIT, file));) {
        const struct document *document = ta_open(ta, file);
        const struct node *section = ta_top_section(ta, document, "UNITINFO");
        if (section) {
            add_unit(ta, file, document, section);
        } else if (document) {
            ta_rule_unit(
                ta, document,
                ta_report(ta, SEVERITY_ERROR, IGNORED, "missing-unitinfo", place_at(file->path, 1),
                          "%.*s has no [UNITINFO]%s", BRIEF(file_name(file->path)),
                          ta->kingdoms
                              ? ", so it is no unit"
                              : ", so the game stops listing units here and loses every later "
                                "one; a file that only hides another must be 0 bytes long"));
            if (!ta->kingdoms)
                return file;
        }
    }
    return NULL;
}

/* Only now is it known which file has won each name. `stopper` is set for a file beyond it. */
static void judge_file(struct ta *ta, const struct game_file *file, const struct document *document,
                       const struct game_file *stopper) {
    const struct node *section = unit_section(document);
    struct slice name = unit_name(document, section);
    const struct ta_unit *unit = name_map_get(&ta->unit_by_name, name);
    /* A file that is not listed may still give the statistics of a unit that is. */
    bool is_read = unit && unit->document == document;
    if (stopper) {
        struct verdict verdict = DISMISS(
            ta, "unit-not-reached", place_at(file->path, 1),
            "the game stops listing units at %.*s, and never finds this one", WHOLE(stopper->path));
        if (!is_read)
            ta_rule_unit(ta, document, verdict);
    } else if (unit && unit->file != file) {
        ta_rule_unit(ta, document,
                     DISMISS(ta, "unit-repeated",
                             document_place(document, ta_key(document, section, "UnitName")),
                             "%.*s is also the UnitName in %.*s, which the game uses", BRIEF(name),
                             WHOLE(unit->file->path)));
    } else if (unit && !name_map_get(&ta->unit_by_name, file_stem(file->path))) {
        ta_rule_file(ta, "unit", file_stem(file->path), file->path,
                     VERDICT_OF(&ta->loader->arena, IGNORED, "unit-file-name",
                                "this file defines unit:%.*s", BRIEF(name)));
    }
}

void ta_discover_units(struct ta *ta) {
    const struct game_file *stopper = list_units(ta);
    for (size_t i = 0; !ta->kingdoms && i < ta->units.count; i++)
        find_statistics(ta, ta->units.items[i]);
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_UNIT, file));) {
        const struct document *document = ta_open(ta, file);
        if (document)
            judge_file(ta, file, document, stopper && file > stopper ? stopper : NULL);
    }
    if (ta->units.count == 0)
        links_doubt(ta->loader, "unit");
    if (!ta->kingdoms && ta->units.count > MOST_UNITS)
        WARN(ta->loader, "too-many-units", NOWHERE,
             "there are %zu units, and the retail game's categories have room for %d",
             ta->units.count, MOST_UNITS);
}
