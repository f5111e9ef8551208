/* Sound classes for units, and the interface's sounds. */
#include "formats/tdf.h"
#include "games/ta/ta.h"

static const char *const events[] = {
    "select",       "underattack",   "activate", "deactivate", "ok",     "arrived", "cant",
    "unitcomplete", "build",         "repair",   "working",    "load",   "unload",  "cloak",
    "uncloak",      "capture",       "count5",   "count4",     "count3", "count2",  "count1",
    "count0",       "canceldestruct"};

static bool is_caption(struct slice key) {
    return slice_ends_with(key, "text");
}

/* The event that a key such as select2 or select2text is for, or COUNT_OF(events). `*number` is 0
 * for the bare name. */
static size_t event_of(struct slice key, size_t *number) {
    struct node sound = {.name =
                             slice_head(key, key.size - (is_caption(key) ? strlen("text") : 0))};
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        if (slice_is(sound.name, events[i]) || ta_probe_finds(&sound, events[i], 1, SIZE_MAX)) {
            *number = (size_t)tdf_integer(slice_after(sound.name, strlen(events[i])));
            return i;
        }
    }
    return COUNT_OF(events);
}

/* For each event the game reads its bare name, then 1, 2 and so on until one is absent. */
struct event_run {
    bool has_bare;
    size_t end;
};

static void read_event_key(struct ta *ta, struct entity *class, const struct document *document,
                           const struct node *key, const struct event_run *runs) {
    size_t number = 0;
    size_t event = event_of(key->name, &number);
    struct place place = document_place(document, key);
    if (event == COUNT_OF(events) && key->live) {
        /* The dictionary's patterns would take any key for an event. */
        struct slice path = entity_path_of(class, document, key, SLICE(""));
        entity_set_field(class, NULL, written_property(document, key, path));
    } else if (!key->live || (number ? number < runs[event].end : runs[event].has_bare)) {
        ta_read_child(ta, class, document, key, SLICE(""));
    } else if (is_caption(key->name)) {
        entity_rule(class, key->name, key->value, place,
                    VERDICT(IGNORED, "sound-not-read",
                            "the game reads no sound that this is the caption of"));
    } else {
        entity_rule(class, key->name, key->value, place,
                    DISMISS(ta, "sound-not-read", place,
                            "%.*s has no %s%zu, so the game never reaches %.*s", BRIEF(class->id),
                            events[event], runs[event].end, BRIEF(key->name)));
    }
}

static void read_events(struct ta *ta, struct entity *class, const struct document *document,
                        const struct node *section) {
    struct event_run runs[COUNT_OF(events)];
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        runs[i] = (struct event_run){ta_key(document, section, events[i]) != NULL, 1};
        while (ta_numbered(document, section, NODE_KEY, events[i], runs[i].end))
            runs[i].end++;
    }
    FOR_EACH_CHILD (child, section) {
        if (child->kind == NODE_KEY)
            read_event_key(ta, class, document, child, runs);
        else
            ta_read_child(ta, class, document, child, SLICE(""));
    }
}

static void load_class(struct ta *ta, const struct document *document, const struct node *section) {
    loader_check(ta->loader, VECTOR_PUSH(ta->sound_classes, section->name));
    struct slice name = arena_copy(&ta->loader->arena, section->name);
    if (name_map_add(&ta->sound_class_names, name, name.data))
        ta_rule_section(ta, "sound_class", name, document, section,
                        DISMISS(ta, "sound-class-repeated", document_place(document, section),
                                "an earlier sound class is also called %.*s, so units get that one",
                                BRIEF(name)));
    struct entity class = ta_entity(ta, "sound_class", name, document, section);
    read_events(ta, &class, document, section);
    loader_emit(ta->loader, &class);
}

void ta_load_sounds(struct ta *ta) {
    for (const struct game_file *file = NULL;
         (file = ta_next_file(ta, ROLE_SOUND_CLASSES, file));) {
        const struct document *document = ta_open(ta, file);
        FOR_EACH_SECTION (section, document ? document_root(document) : NULL)
            load_class(ta, document, section);
    }
    if (ta->sound_classes.count == 0)
        ta_doubt(ta, "sound_class");

    const struct document *document = ta_open(ta, ta_next_file(ta, ROLE_SOUNDS, NULL));
    FOR_EACH_SECTION (section, document ? document_root(document) : NULL) {
        struct entity sound = ta_entity(ta, "sound", section->name, document, section);
        ta_read_section(ta, &sound, document, section, SLICE(""));
        loader_emit(ta->loader, &sound);
    }
}

void ta_apply_sound_class(struct ta *ta, struct entity *unit) {
    struct property name = entity_get(unit, "SoundCategory");
    if (name.value.text.size == 0 || ta->sound_classes.count == 0)
        return;
    const char *spelling = name_map_get(&ta->sound_class_names, name.value.text);
    if (spelling) {
        entity_override(unit, "SoundCategory", value_string(spelling), FROM_FILE);
        return;
    }
    /* The game falls back on the name read as a class number, which is 0 for most names. */
    size_t number = (size_t)tdf_integer(name.value.text);
    struct slice fallback =
        number < ta->sound_classes.count ? ta->sound_classes.items[number] : SLICE("");
    ta_overrule(unit, "SoundCategory", value_text(fallback),
                VERDICT_OF(&unit->arena, OVERRIDDEN, "unknown-sound-class",
                           "no sound class has this name, so the game uses class number %d (%.*s)",
                           tdf_integer(name.value.text), BRIEF(fallback)));
    entity_depends(
        unit, "SoundCategory",
        inputs_add(&unit->arena, NULL, SLICE("sound_class"), name.value.text, EXISTENCE));
}
