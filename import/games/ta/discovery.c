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

static void report_duplicate(struct ta *ta, struct place loser, struct slice name,
                             const struct game_file *winner) {
    WARN(ta->loader, "unit-repeated", loser,
         "%.*s is also the UnitName in %.*s, which the game uses", BRIEF(name),
         WHOLE(winner->path));
}

static void add_unit(struct ta *ta, const struct game_file *file, const struct document *document,
                     const struct node *section) {
    const struct node *key = ta_key(document, section, "UnitName");
    if (!key || key->value.size == 0) {
        WARN(
            ta->loader, "unit-without-name", document_place(document, section),
            "there is no UnitName, so the game can neither find this unit nor read its statistics");
        return;
    }
    if (!ta->kingdoms)
        check_admission(ta, document, section);

    struct slice name = slice_first_characters(key->value, UNIT_NAME_CHARACTERS);
    struct ta_unit *unit = name_map_get(&ta->unit_by_name, name);
    if (unit && !slice_equal_nocase(file_stem(file->path), name)) {
        report_duplicate(ta, document_place(document, key), name, unit->file);
        return;
    }
    if (unit) {
        report_duplicate(ta, unit->entity.place, name, file);
    } else {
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
    const struct document *document = loader_open(ta->loader, ta_find_file(ta, "units", name));
    const struct node *section =
        document ? document_find(document, document_root(document), NODE_SECTION, SLICE("UNITINFO"))
                 : NULL;
    WARN(ta->loader, "unit-file-name", unit->entity.place,
         "the game takes this unit's statistics from %.*s, %s", BRIEF(name),
         section ? "not from this file"
                 : "which it cannot read, so all but its names, side, model and costs is 0; rename "
                   "the file");
    unit->has_statistics = section != NULL;
    if (section) {
        unit->document = document;
        unit->section = section;
    }
}

void ta_discover_units(struct ta *ta) {
    const struct game_file *stopper = NULL;
    for (const struct game_file *file = NULL; (file = ta_next_file(ta, ROLE_UNIT, file));) {
        const struct document *document = loader_open(ta->loader, file);
        if (!document)
            continue;
        const struct node *section = ta_top_section(ta, document, "UNITINFO");
        struct place start = place_at(file->path, 1);
        if (stopper) {
            WARN(ta->loader, "unit-not-reached", start,
                 "the game stops listing units at %.*s, and never finds this one",
                 WHOLE(stopper->path));
        } else if (section) {
            add_unit(ta, file, document, section);
        } else {
            REPORT_ERROR(ta->loader, "missing-unitinfo", start, "there is no [UNITINFO]%s",
                         ta->kingdoms
                             ? ", so this is no unit"
                             : ", so the game stops listing units here and loses every later "
                               "one; a file that only hides another must be 0 bytes long");
            stopper = ta->kingdoms ? NULL : file;
        }
    }
    for (size_t i = 0; !ta->kingdoms && i < ta->units.count; i++)
        find_statistics(ta, ta->units.items[i]);
    if (!ta->kingdoms && ta->units.count > MOST_UNITS)
        WARN(ta->loader, "too-many-units", NOWHERE,
             "there are %zu units, and the retail game's categories have room for %d",
             ta->units.count, MOST_UNITS);
}
