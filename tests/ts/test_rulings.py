"""What becomes of each line: the `definitions` view."""

import pytest

from support.ts import (
    building,
    country,
    fates,
    layer,
    listing,
    rules,
    section,
    superweapon,
    vehicle,
    warhead,
    weapon,
    yuri_rules,
)

CART = rules(vehicle("CART", Cost=1))
FIVE = "10%,20%,30%,40%,50%"


def firestorm(*sections):
    return layer("FIRESTRM.INI", *sections)


def why(db, written):
    return db.value("SELECT DISTINCT explanation FROM definitions WHERE written = ?", written)


@pytest.mark.parametrize("key", ["Cost", "Stripes"])
def test_an_earlier_layer_names_the_one_that_wins_in_the_end(load, key):
    db = load(
        rules(vehicle("CART", f"{key}=10", f"{key}=11"))
        | firestorm(section("CART", f"{key}=12"))
        | layer("MPLAYER.INI", section("CART", f"{key}=13"))
    )
    expected = {"10": "set-again", "11": "earlier-layer", "12": "earlier-layer", "13": "won"}
    assert fates(db, "unit", "CART", key) == expected
    assert why(db, "11") == why(db, "12") == "an earlier layer: MPLAYER.INI is read later, and wins"


@pytest.mark.parametrize(
    ("key", "first", "second", "reason"),
    [
        ("Crusher", "yes", "off", "value-ignored"),
        ("Speed", "4", "-1", "keeps-value"),
        ("GuardRange", "4", "-1", "keeps-value"),
    ],
)
def test_a_later_line_that_the_game_passes_over_loses(load, key, first, second, reason):
    db = load(
        rules(vehicle("CART", f"{key}={first}")) | firestorm(section("CART", f"{key}={second}"))
    )
    assert fates(db, "unit", "CART", key) == {first: "won", second: reason}


def test_a_recharge_time_of_0_loses(load):
    db = load(rules(superweapon("ZAP", RechargeTime=3)) | firestorm(section("ZAP", RechargeTime=0)))
    assert fates(db, "superweapon", "ZAP", "RechargeTime") == {"3": "won", "0": "keeps-value"}


def test_a_known_key_in_the_wrong_case_and_a_derived_one_are_ignored(load):
    db = load(rules(building("SHED", Cost=1, COST=2, dps=3, Foundation="4x4")))
    assert fates(db, "unit", "SHED", "Cost") == {"1": "won", "2": "key-case"}
    assert fates(db, "unit", "SHED", "dps") == {"3": "worked-out"}
    assert fates(db, "unit", "SHED", "Foundation") == {"4x4": "worked-out"}
    assert "art file" in why(db, "4x4")


def test_unknown_keys_that_differ_in_case_stay_apart_through_the_layers(load):
    db = load(
        rules(vehicle("CART", "Hue=a", "HUE=b", "hue=c", "hue=d"))
        | firestorm(section("CART", HUE="e"))
    )
    assert fates(db, "unit", "CART", "Hue") == {"a": "won"}
    assert fates(db, "unit", "CART", "HUE#2") == {"b": "earlier-layer", "e": "won"}
    assert fates(db, "unit", "CART", "hue#3") == {"c": "set-again", "d": "won"}


def test_slots_that_are_not_read_or_are_emptied(load):
    db = load(
        yuri_rules(
            vehicle("CART", TurretCount=1, WeaponCount=1, Primary="A", Weapon1="B", Weapon2="C"),
            vehicle("DRAY", Primary="D", ClearAllWeapons="yes"),
        )
    )
    assert fates(db, "unit", "CART", "Primary") == {"A": "slot-not-read"}
    assert fates(db, "unit", "CART", "Weapon1") == {"B": "won"}
    assert fates(db, "unit", "CART", "Weapon2") == {"C": "slot-not-read"}
    assert fates(db, "unit", "DRAY", "Primary") == {"D": "engine-sets"}


def test_values_that_the_games_code_sets(load):
    db = load(rules(building("GAWALL", Cost=7), weapon("Pea", Burst=0)))
    assert fates(db, "unit", "GAWALL", "Cost") == {"7": "engine-sets"}
    assert fates(db, "weapon", "Pea", "Burst") == {"0": "engine-sets"}


def test_a_reset_beats_a_line_even_if_it_gives_the_same_value(load):
    db = load(
        rules(section("Easy", Armor=2, ROF=1), warhead("Thud", Verses="100%,20%,30%,40%,50%"))
        | firestorm(section("Easy", Cost=3), section("Thud", Spread=2))
    )
    assert fates(db, "global", "Easy", "Armor") == {"2": "key-reset"}
    assert fates(db, "global", "Easy", "ROF") == {"1": "key-reset"}
    assert fates(db, "warhead", "Thud", "Verses/none") == {"100%": "key-reset"}
    assert fates(db, "warhead", "Thud", "Verses/wood") == {"20%": "key-reset"}


def test_each_item_of_verses_has_its_own_fate_and_span(load):
    files = rules(warhead("Thud", Verses=f"{FIVE},60%,70%"))
    files |= firestorm(section("Thud", Verses="11%, 22%"))
    db = load(files)
    assert fates(db, "warhead", "Thud", "Verses/wood") == {"20%": "earlier-layer", "22%": "won"}
    assert fates(db, "warhead", "Thud", "Verses/light") == {"30%": "won"}
    assert fates(db, "warhead", "Thud", "Verses") == {"60%,70%": "verses-too-long"}
    spans = db.rows("SELECT file, start, size, written FROM definitions")
    assert len(spans) == 8
    assert all(files[file][start : start + size] == text for file, start, size, text in spans)


def test_a_warhead_that_is_read_twice_has_each_line_once(load):
    verses = ",".join(f"{n}%" for n in range(11))
    db = load(
        yuri_rules(
            section("SpecialWeapons", NukeWarhead="Thud"),
            warhead("Thud", "Wall=maybe", "Versus.flak=75%", "Hue=a", "Hue=b", Verses=verses),
        )
    )
    assert fates(db, "warhead", "Thud", "Verses/flak") == {"1%": "versus-key", "75%": "won"}
    assert fates(db, "warhead", "Thud", "Verses/none") == {"0%": "won"}
    assert fates(db, "warhead", "Thud", "Wall") == {"maybe": "value-ignored"}
    assert fates(db, "warhead", "Thud", "Hue") == {"a": "set-again", "b": "won"}


def test_a_built_in_armour_cannot_be_defined(load):
    db = load(yuri_rules(section("ArmorTypes", steel="5%", shell="6%")))
    assert fates(db, "global", "ArmorTypes", "steel") == {"5%": "armor-built-in"}
    assert fates(db, "global", "ArmorTypes", "shell") == {"6%": "won"}


def test_the_lines_that_give_a_country_its_side(load):
    db = load(
        rules(
            section("Sides", Red="Ash,Elm", Blue="Elm"),
            country("Ash", Side="Blue"),
            country("Elm"),
            country("Fir", Side="Red"),
            country("Yew", Side="Green"),
        )
    )
    assert fates(db, "country", "Ash", "Side") == {"Ash,Elm": "won", "Blue": "side-key-ignored"}
    assert fates(db, "country", "Elm", "Side") == {"Ash,Elm": "side-changed", "Elm": "won"}
    assert fates(db, "country", "Yew", "Side") == {"Green": "unknown-side"}
    assert fates(db, "side", "Red", "countries") == {"Ash,Elm": "adds"}


def test_lines_of_a_registry_that_register_nothing(load):
    db = load(
        rules(
            section("VehicleTypes", "0=ANT", "0=BEE", "1=bee"),
            listing("Tiberiums", *"ABCDE"),
        )
    )
    assert fates(db, "unit", "ANT", "position") == {"ANT": "set-again"}
    assert fates(db, "unit", "BEE", "position") == {"bee": "id-repeated"}
    assert fates(db, "tiberium", "E", "position") == {"E": "too-many-tiberiums"}


@pytest.mark.parametrize("key", ["Cost", "Stripes"])
def test_includes_and_parents(load, key):
    db = load(
        yuri_rules(
            listing("#include", "a.ini", "a.ini"),
            section("Base", f"{key}=1"),
            listing("VehicleTypes", "CART", "DRAY", "GIG"),
            f"[CART]:[Base]\n{key}=2\n",
            section("DRAY", f"{key}=3"),
            section("GIG", f"{key}=4"),
        )
        | layer("a.ini", section("DRAY", f"{key}=5"), "[GIG]:[Base]\n")
    )
    assert fates(db, "unit", "CART", key) == {"1": "parent-value", "2": "won"}
    assert fates(db, "unit", "DRAY", key) == {"3": "merged-later", "5": "won"}
    assert fates(db, "unit", "GIG", key) == {"4": "parent-copied", "1": "won"}
    assert fates(db, "section", "Base", key) == {"1": "won"}
    included = "SELECT line, reason FROM definitions WHERE id = '#include' ORDER BY line"
    assert db.rows(included) == [(2, None), (3, "include-repeated")]


def test_a_file_in_two_layers_does_not_lose_to_itself(load):
    include = listing("#include", "a.ini")
    db = load(
        yuri_rules(include, vehicle("CART"))
        | layer("langrule.ini", include)
        | layer("a.ini", section("CART", "Cost=1", "Cost=2"))
    )
    assert fates(db, "unit", "CART", "Cost") == {"1": "set-again", "2": "won"}


def test_tiberian_sun_includes_nothing(load):
    db = load(rules(listing("#include", "a.ini")))
    assert fates(db, "global", "#include", "RULES.INI/a.ini") == {"a.ini": "include-ignored"}


def test_files_that_are_not_applied(load):
    db = load(
        rules(vehicle("CART", Cost=2), section("GHOST", Cost=6)),
        CART
        | firestorm(section("CART", Cost=3))
        | layer("INI/Game Options/Cheap.ini", section("CART", Cost=4))
        | layer("Maps/fen.map", section("CART", Cost=5))
        | layer("SOUND.INI", section("CART", Cost=7)),
        options=["--mode", "no-firestorm"],
    )
    assert fates(db, "unit", "CART", "Cost") == {
        "1": "won",
        "2": "file-hidden",
        "3": "mode-excludes",
        "4": "file-unused",
        "5": "map-only",
    }
    assert why(db, "3").endswith("in the mode no-firestorm")
    assert fates(db, "unit", "GHOST", "Cost") == {"6": "file-hidden"}
    assert fates(db, "map", "fen", "CART/Cost") == {"5": "won"}


def test_a_scenario_is_applied_and_not_ruled_out(load):
    files = CART | layer("Maps/fen.map", section("CART", Cost=5))
    db = load(files, options=["--scenario", "Maps/fen.map"])
    assert fates(db, "unit", "CART", "Cost") == {"1": "earlier-layer", "5": "won"}


def test_hidden_art_maps_and_lists_of_maps(load):
    def files(size):
        return (
            layer("ART.INI", section("SHED", Foundation=size))
            | layer("fen.map", section("Basic", Name=size))
            | layer("a.pkt", listing("MultiMaps", "fen"), section("fen", Description=size))
        )

    db = load(rules(building("SHED", Cost=1)) | files("2x2"), files("3x3"))
    for subject in [
        ("unit", "SHED", "Foundation"),
        ("art", "SHED", "Foundation"),
        ("map", "fen", "Basic/Name"),
        ("map", "fen", "MultiMaps/Description"),
    ]:
        assert fates(db, *subject) == {"2x2": "file-hidden", "3x3": "won"}


def test_a_damaged_layer_sets_nothing(load):
    too_long = section("Long", *(f"{n}=1" for n in range(750_000)))
    db = load(CART | firestorm(section("CART", Cost=2), too_long))
    assert fates(db, "unit", "CART", "Cost") == {"1": "won", "2": "file-damaged"}


def test_sections_that_are_certainly_unread(load):
    db = load(
        rules(
            vehicle("CART", Primary="Pea"),
            section("Cart", Cost=2),
            section("general", BuildSpeed=3),
            section("GHOST", Cost=4),
            section("LATE", Speed=5),
            section("Pea", Projectile="Pod"),
            section("Pod", AirburstWeapon="Pip"),
            section("Pip", Damage=6),
        )
        | firestorm(listing("VehicleTypes", "LATE"), listing("Theaters", "MOON"))
    )
    assert fates(db, "unit", "CART", "Cost") == {"2": "section-case"}
    assert fates(db, "global", "General", "BuildSpeed") == {"3": "section-case"}
    assert fates(db, "unit", "GHOST", "Cost") == {"4": "section-unregistered"}
    assert fates(db, "unit", "LATE", "Speed") == {"5": "section-unregistered"}
    assert fates(db, "weapon", "Pip", "Damage") == {"6": "section-too-early"}
