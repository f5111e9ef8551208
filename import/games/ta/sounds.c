/* Sound classes for units, and the interface's sounds. */
#include "formats/tdf.h"
#include "games/ta/ta.h"

static const char *const events[] = {
    "select",       "underattack",   "activate", "deactivate", "ok",     "arrived", "cant",
    "unitcomplete", "build",         "repair",   "working",    "load",   "unload",  "cloak",
    "uncloak",      "capture",       "count5",   "count4",     "count3", "count2",  "count1",
    "count0",       "canceldestruct"};

static void add_key(struct entity *class, const struct document *document, const struct node *key) {
    entity_set(class, (struct property){key->name, value_text(key->value), key->value, FROM_FILE,
                                        document_place(document, key), NULL});
}

static void add_sound(struct entity *class, const struct document *document,
                      const struct node *section, const struct node *key) {
    add_key(class, document, key);
    const char *caption_name = arena_format(&class->arena, "%.*stext", WHOLE(key->name)).data;
    const struct node *caption = ta_key(document, section, caption_name);
    if (caption)
        add_key(class, document, caption);
}

/* For each event the game reads its bare name, then 1, 2 and so on until one is absent. */
static void read_events(struct ta *ta, struct entity *class, const struct document *document,
                        const struct node *section) {
    for (size_t i = 0; i < COUNT_OF(events); i++) {
        const struct node *key = ta_key(document, section, events[i]);
        if (key)
            add_sound(class, document, section, key);
        size_t end = 1;
        for (; (key = ta_numbered(document, section, NODE_KEY, events[i], end)); end++)
            add_sound(class, document, section, key);

        FOR_EACH_KEY (later, section)
            if (ta_probe_finds(later, events[i], end, SIZE_MAX))
                WARN(ta->loader, "sound-not-read", document_place(document, later),
                     "there is no %s%zu, so the game never reaches %.*s", events[i], end,
                     BRIEF(later->name));
    }
}

static void load_class(struct ta *ta, const struct document *document, const struct node *section) {
    loader_check(ta->loader, VECTOR_PUSH(ta->sound_classes, section->name));
    struct slice name = arena_copy(&ta->loader->arena, section->name);
    if (name_map_add(&ta->sound_class_names, name, name.data))
        WARN(ta->loader, "sound-class-repeated", document_place(document, section),
             "an earlier sound class is also called %.*s, so units get that one", BRIEF(name));
    struct entity class = ta_entity(ta, "sound_class", name, document, section);
    read_events(ta, &class, document, section);
    loader_emit(ta->loader, &class);
}

void ta_load_sounds(struct ta *ta) {
    for (const struct game_file *file = NULL;
         (file = ta_next_file(ta, ROLE_SOUND_CLASSES, file));) {
        const struct document *document = loader_open(ta->loader, file);
        FOR_EACH_SECTION (section, document ? document_root(document) : NULL)
            load_class(ta, document, section);
    }

    const struct document *document =
        ta->kingdoms ? NULL
                     : loader_open(ta->loader, ta_find_file(ta, "gamedata", SLICE("allsound.tdf")));
    FOR_EACH_SECTION (section, document ? document_root(document) : NULL) {
        struct entity sound = ta_entity(ta, "sound", section->name, document, section);
        ta_read_fields(ta, &sound, document, section);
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
    WARN(ta->loader, "unknown-sound-class", name.place,
         "no sound class is called %.*s, so the game uses class number %d (%.*s)",
         BRIEF(name.value.text), tdf_integer(name.value.text), BRIEF(fallback));
    entity_override(unit, "SoundCategory", value_text(fallback), FROM_ENGINE);
    entity_depends(
        unit, "SoundCategory",
        inputs_add(&unit->arena, NULL, SLICE("sound_class"), name.value.text, EXISTENCE));
}
