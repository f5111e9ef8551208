#include "games/ts/dialect.h"

#include "base/slice.h"

#define RED_ALERT_2                                                                                \
    .country_registry = "Countries", .weapon_registry = "WeaponTypes",                             \
    .armors = "none flak plate light medium heavy wood steel concrete special_1 special_2",        \
    .prerequisite_groups = "POWER FACTORY BARRACKS RADAR TECH PROC", .has_extensions = true

static const struct dialect dialects[] = {
    {
        .game = "ts",
        .layers = {{"RULES.INI", "Rules", ALWAYS},
                   {"LANGRULE.INI", "LanguageRules", ALWAYS},
                   {"FIRESTRM.INI", "RulesExpansion", WITH_FIRESTORM},
                   {"LANGFS.INI", "LanguageRulesExpansion", ALWAYS},
                   {"MPLAYER.INI", "MultiplayerRules", OUTSIDE_CAMPAIGNS},
                   {"MPLAYERFS.INI", "MultiplayerRulesExpansion",
                    OUTSIDE_CAMPAIGNS | WITH_FIRESTORM}},
        .art = {{"ART.INI", "Art", ALWAYS}, {"ARTFS.INI", "ArtExpansion", WITH_FIRESTORM}},
        .country_registry = "Houses",
        .weapon_registry = "Weapons",
        .theater_registry = "Theaters",
        .armors = "none wood light heavy concrete",
        .theaters = "TEMPERATE SNOW",
        .prerequisite_groups = "POWER FACTORY BARRACKS RADAR TECH GDIFACTORY NODFACTORY",
        .has_fixed_values = true,
        .has_minimum_damage = true,
    },
    {
        .game = "ra2",
        .layers = {{.name = "rules.ini"}, {.name = "langrule.ini"}},
        .art = {{.name = "art.ini"}},
        .theaters = "TEMPERATE SNOW URBAN",
        RED_ALERT_2,
    },
    {
        .game = "yr",
        .layers = {{.name = "rulesmd.ini"}, {.name = "langrule.ini"}},
        .art = {{.name = "artmd.ini"}},
        .theaters = "TEMPERATE SNOW URBAN DESERT NEWURBAN LUNAR",
        RED_ALERT_2,
    },
};

const struct dialect *ts_dialect(const char *game) {
    const struct dialect *dialect = dialects;
    while (dialect < &dialects[COUNT_OF(dialects) - 1] && !slice_is(slice_of(game), dialect->game))
        dialect++;
    return dialect;
}
