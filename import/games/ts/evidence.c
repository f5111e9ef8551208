/* Which engine an install is for, by the names of its files and a glance at its rules. */
#include "base/limits.h"
#include "games/ts/ts.h"
#include "sources/ts_files.h"

struct signs {
    const char *engines;
    const char *files, *line_starts; /* space-separated */
    const char *in_heading;          /* may be NULL */
};

/* In each list the first that has any evidence wins. */
static const struct signs tiberian_sun[] = {
    {"vinifera",
     "Vinifera.dll LaunchVinifera.exe LaunchVinifera.dat VINIFERA.INI INI/VINIFERA.INI "
     "INI/Base/VINIFERA.INI",
     "[ArmorTypes] [PrerequisiteGroups] [RocketTypes] [$Include] [$Inherit] $Inherits Modifier.",
     NULL},
    {"opents", TS_SETTINGS, "[Theaters]", NULL},
    /* These fit Vinifera too, but not the retail game. */
    {"opents", "MPLAYER.INI", "[Weapons]", NULL},
    {"retail", "game.exe", "", NULL},
    {0},
};

/* Phobos nearly always runs together with Ares. */
static const struct signs red_alert_2[] = {
    {"ares phobos", "Phobos.dll",
     "[$Include] $Inherits [ShieldTypes] [AttachEffectTypes] [LaserTrailTypes] [RadiationTypes] "
     "[DigitalDisplayTypes]",
     NULL},
    {"ares", "Ares.dll Ares.dll.inj ares.mix",
     "[#include] += [ArmorTypes] [GenericPrerequisites] [WeaponTypes] Versus. Prerequisite.List "
     "UIName=NOSTR:",
     "]:["},
    {0},
};

enum { MOST_SIGNS = 4, MOST_LINE_STARTS = 32 };

/* What is sought, and the first find for each entry of the list. */
struct search {
    const struct signs *signs;
    struct slice starts[MOST_LINE_STARTS];
    size_t owners[MOST_LINE_STARTS], count;
    bool is_initial[UINT8_MAX + 1];
    struct slice found[MOST_SIGNS];
};

static void search_line(struct search *search, struct slice line) {
    for (size_t i = 0; i < search->count; i++)
        if (slice_equal(slice_head(line, search->starts[i].size), search->starts[i]) &&
            !search->found[search->owners[i]].data)
            search->found[search->owners[i]] = search->starts[i];
    const char *bracket = line.data[0] == '[' ? slice_find(line, ']') : NULL;
    for (size_t i = 0; bracket && search->signs[i].engines; i++)
        if (search->signs[i].in_heading && !search->found[i].data &&
            slice_starts_with(slice_between(bracket, line.data + line.size),
                              search->signs[i].in_heading))
            search->found[i] = SLICE("[Child]:[Parent]");
}

/* Whoever loads the file later says why, if it cannot be read. */
static void search_file(struct search *search, struct install *install,
                        const struct game_file *file) {
    struct buffer bytes = {0};
    struct error error = {0};
    bool is_read = file && game_file_read(file, MAX_TEXT_FILE_BYTES, &bytes, &error);
    install->storage.arena.out_of_memory |= error.out_of_memory;
    struct slice rest = is_read ? buffer_slice(&bytes) : NO_SLICE;
    if (slice_starts_with(rest, "\xEF\xBB\xBF"))
        rest = slice_after(rest, 3);
    for (struct slice line; slice_split(&rest, '\n', &line);) {
        line = line.size && is_blank(line.data[0]) ? slice_trim(line) : line;
        if (line.size && search->is_initial[(unsigned char)line.data[0]])
            search_line(search, line);
    }
    buffer_free(&bytes);
}

static void search_install(struct search *search, struct install *install) {
    for (size_t i = 0; search->signs[i].engines; i++) {
        struct slice word;
        for (struct slice rest = slice_of(search->signs[i].files); slice_next_word(&rest, &word);)
            if (!search->found[i].data && install_find(install, word))
                search->found[i] = word;
        for (struct slice rest = slice_of(search->signs[i].line_starts);
             search->count < MOST_LINE_STARTS && slice_next_word(&rest, &word);) {
            search->is_initial[(unsigned char)word.data[0]] = true;
            search->owners[search->count] = i;
            search->starts[search->count++] = word;
        }
    }
    for (const struct standard_file *layer = ts_dialect(install->game)->layers; layer->name;
         layer++)
        search_file(search, install, install_find(install, slice_of(layer->name)));
    for (size_t i = 0; i < install->files.count; i++)
        if (install->files.items[i].is_layer && !install->files.items[i].hidden_by)
            search_file(search, install, &install->files.items[i]);
}

const char *ts_choose_engines(struct install *install, const char **evidence) {
    bool is_red_alert = ts_dialect(install->game)->has_extensions;
    const char *usual = is_red_alert ? "retail" : "opents";
    struct search search = {.signs = is_red_alert ? red_alert_2 : tiberian_sun};
    search_install(&search, install);
    for (size_t i = 0; search.signs[i].engines; i++) {
        if (!search.found[i].data)
            continue;
        if (strcmp(search.signs[i].engines, usual) != 0)
            *evidence =
                arena_format(&install->storage.arena, "it has %.*s", WHOLE(search.found[i])).data;
        return search.signs[i].engines;
    }
    return usual;
}
