/* The sections of the rules that have fixed names, and belong to no type. */
#include "games/ts/ts.h"

static const char *const in_passes[GLOBAL_COUNT] = {
    [MULTIPLAYER_DEFAULTS] = "MultiplayerDefaults",
    [AI] = "AI",
    [GENERAL] = "General",
    [EASY] = "Easy",
    [NORMAL] = "Normal",
    [DIFFICULT] = "Difficult",
    [COMBAT_DAMAGE] = "CombatDamage",
    [SPECIAL_WEAPONS] = "SpecialWeapons",
};

/* What some engine of these games reads besides. The order of reading them changes nothing. */
const char ts_other_globals[] =
    "AudioVisual,Colors,ColorAdd,CrateRules,ElevationModel,IQ,JumpjetControls,LEVITATION,Maximums,"
    "MultiplayerDialogSettings,Powerups,Radiation,VariableNames,WallModel,"
    /* The types of land. */
    "Clear,Road,Water,Rock,Wall,Tiberium,Beach,Rough,Ice,Railroad,Tunnel,Weeds,"
    /* The missions. */
    "Sleep,Attack,Move,QMove,Retreat,Guard,Sticky,Enter,Capture,Eaten,Harvest,Area Guard,Return,"
    "Stop,Ambush,Hunt,Unload,Sabotage,Construction,Selling,Repair,Rescue,Missile,Harmless,Open,"
    "Patrol,Paradrop Approach,Paradrop Overfly,Wait,Attack Move,Spyplane Approach,Spyplane Overfly,"
    /* Those of Ares, Phobos and Vinifera. */
    ADDED_ARMORS "," ADDED_GROUPS ",GlobalControls,MouseCursors,TunnelTypes,AIScriptsList,"
    "AITargetTypes,AttachEffectTypes,BannerTypes,DigitalDisplayTypes,InsigniaTypes,"
    "RadiationTypes,SelectBoxTypes,ShieldTypes,PrerequisiteGroups,RocketTypes";

static bool is_difficulty(enum ts_global global) {
    return global >= EASY && global <= DIFFICULT;
}

static struct entity new_global(struct ts *ts, const char *name, const char *class) {
    return (struct entity){.kind = dictionary_combine(ts->loader->dictionary, "global", class),
                           .id = slice_of(name)};
}

void ts_open_globals(struct ts *ts) {
    for (enum ts_global global = 0; global < GLOBAL_COUNT; global++)
        ts->globals[global] = new_global(ts, in_passes[global],
                                         is_difficulty(global) ? "difficulty" : in_passes[global]);
    ts->includes = new_global(ts, ARES_INCLUDE, "includes");
}

void ts_read_global(struct ts *ts, struct layer *layer, enum ts_global global) {
    struct entity *entity = &ts->globals[global];
    struct section *section = layer_section(layer, entity->id);
    if (!section)
        return;
    entity->place = entity->place.line ? entity->place : section->place;
    ts_take_section(ts, layer, section, entity);
    for (size_t i = 0; is_difficulty(global) && i < entity->kind->fields.count; i++) {
        const struct field *field = entity->kind->fields.items[i];
        if (field->default_value.type != VALUE_NULL)
            ts_reset_if_absent(ts, entity, field->key.data, field->default_value, section->place);
    }
    ts_read_fields(ts, entity, NULL);
}

struct entity *ts_take_other_global(struct ts *ts, struct layer *layer, struct slice name) {
    struct section *section = layer_section(layer, name);
    struct entity *entity = section ? name_map_get(&ts->other_global_by_id, name) : NULL;
    if (section && !entity) {
        entity = loader_allocate(ts->loader, sizeof *entity);
        if (!entity || !loader_check(ts->loader, VECTOR_PUSH(ts->other_globals, entity)))
            return NULL;
        const char *id = arena_copy(&ts->loader->arena, name).data;
        *entity = new_global(ts, id, id);
        entity->place = section->place;
        name_map_put(&ts->other_global_by_id, entity->id, entity);
    }
    if (entity)
        ts_take_section(ts, layer, section, entity);
    return entity;
}

void ts_read_other_globals(struct ts *ts, struct layer *layer) {
    for (struct slice rest = slice_of(ts_other_globals), name; slice_split(&rest, ',', &name);) {
        bool is_done = ts->dialect->has_extensions && slice_is(name, ADDED_ARMORS);
        struct entity *entity = is_done ? NULL : ts_take_other_global(ts, layer, name);
        if (entity)
            ts_read_fields(ts, entity, NULL);
    }
}

struct slice ts_global_heading(struct slice name) {
    for (enum ts_global global = 0; global < GLOBAL_COUNT; global++)
        if (slice_is(name, in_passes[global]))
            return slice_of(in_passes[global]);
    for (struct slice rest = slice_of(ts_other_globals), other; slice_split(&rest, ',', &other);)
        if (slice_equal_nocase(name, other))
            return other;
    return NO_SLICE;
}

void ts_emit_globals(struct ts *ts) {
    for (enum ts_global global = 0; global < GLOBAL_COUNT; global++)
        ts_emit(ts, &ts->globals[global]);
    for (size_t i = 0; i < ts->other_globals.count; i++)
        ts_emit(ts, ts->other_globals.items[i]);
    if (ts->includes.properties.count)
        ts_emit(ts, &ts->includes);
    else
        loader_emit_rulings(ts->loader, &ts->includes);
}
