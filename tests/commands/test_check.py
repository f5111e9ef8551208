"""`rtsql check`: the checks of a whole install, --since, --rules and the formats.

test_check_selection.py has --base, --ignore and the grouping of text.
"""

import itertools
import json

import pytest

from support import gem, run, ta, ts, write_files
from support.ta import places

CHIEF = (
    ta.unit("CHIEF", Builder=1, WorkerTime=60)
    | ta.gamedata("sidedata", ta.section("SIDE0", name="VOLE", commander="CHIEF"))
    | ta.gamedata("moveinfo")
)


@pytest.fixture
def folder(tmp_path):
    """Writes an install. They all have one base name, as two versions of a mod often do."""
    numbers = itertools.count()
    return lambda files: write_files(tmp_path / str(next(numbers)) / "mod", files)


def findings(*arguments):
    """The findings, notes included. Checks that the exit status agrees with them."""
    arguments = ["check", *arguments, "--notes", "--format", "json"]
    try:
        found, failed = json.loads(run(*arguments, status=1).stdout), True
    except AssertionError:
        found, failed = json.loads(run(*arguments).stdout), False
    assert failed == any(finding["severity"] != "note" for finding in found)
    return found


@pytest.fixture
def check(folder):
    """The findings of one code in an install, each as its place or as another part."""

    def check(files, code, *options, part=None):
        found = [row for row in findings(folder(files), *options) if row["code"] == code]
        return [row[part] if part else (row["file"], row["line"]) for row in found]

    return check


# ---- The command ----


def test_findings_are_printed_as_a_compiler_would_and_notes_are_counted(db):
    done = run("check", db, status=1)
    lines = done.stdout.splitlines()
    assert [line.split()[-1] for line in lines] == [
        *("[menu-gap]", "[number-misread]", "[unknown-weapon]")
    ]
    assert lines[1].startswith("units/gnbarrow.fbi:18: warning: the game reads MaxVelocity=1,5")
    assert done.stderr.startswith("0 errors, 3 warnings, 1 note;")
    assert ": note: nothing can build MOBADGER" in run("check", db, "--notes", status=1).stdout


def test_notes_alone_pass(folder):
    done = run("check", folder(CHIEF | ta.unit("STATUE")), "--format", "json")
    assert json.loads(done.stdout) == []
    assert done.stderr.endswith("; --notes lists the notes\n")


def test_a_source_gives_what_its_database_does_and_nothing_twice(db, sample):
    from_source, from_database = run("check", sample, status=1), run("check", db, status=1)
    assert (from_source.stdout, from_source.stderr) == (from_database.stdout, from_database.stderr)


def test_the_last_install_is_checked_unless_one_is_named(db, sample, patch):
    run("import", db, sample, patch, "--as", "autumn")
    before = db.read_bytes()
    assert "MOSHREW" in run("check", db, status=1).stdout
    assert "MOSHREW" not in run("check", db, "SPRING", status=1).stdout
    assert db.read_bytes() == before


@pytest.mark.parametrize("arguments", [["winter"], ["--since", "winter"]])
def test_an_unknown_install_is_refused(db, arguments):
    assert "the database has: spring" in run("check", db, *arguments, status=2).stderr


def test_a_source_has_no_other_install(sample):
    assert "only a database has installs" in run("check", sample, "winter", status=2).stderr


def test_a_database_with_no_install_is_refused(db):
    run("remove", db, "spring")
    assert "has no install" in run("check", db, status=2).stderr


# ---- Dangling references ----


@pytest.mark.parametrize("key", ["featuredead", "featureburnt", "featurereclamate"])
def test_a_feature_turns_into_one_that_exists(check, key):
    files = CHIEF | ta.features(
        ta.section("Oak", **{key: "STUMP"}),
        ta.section("Stump", **{key: "Mulch"}),
        ta.section("Rock", **{key: ""}),
    )
    assert check(files, "unknown-feature") == places(files, "Mulch")


def test_fires_and_meteors_need_their_weapons(check):
    files = (
        CHIEF
        | ta.weapons(ta.weapon("BLAZE", ID=1))
        | ta.features(ta.section("Oak", burnweapon="blaze"), ta.section("Elm", burnweapon="Ember"))
        | ta.ota(ta.schema(0, "Network 1", ta.starts(2), MeteorWeapon="Hail"))
    )
    assert check(files, "unknown-weapon") == places(files, "Ember", "Hail")


def test_what_a_map_places_is_reported_once_for_each_name(check):
    def placed(title, key, *names):
        entries = (
            ta.section(f"n{n}", **{key: name}, XPos=1, ZPos=1) for n, name in enumerate(names)
        )
        return ta.section(title, *entries)

    features = placed("features", "Featurename", "oak", "Fern", "Fern")
    units = placed("units", "Unitname", "chief", "Ghost", "GHOST")
    files = CHIEF | ta.features(ta.section("Oak")) | ta.ota(ta.schema(0, "Easy", features, units))
    (message,) = check(files, "unknown-feature", part="message")
    assert "Fern" in message
    assert check(files, "unknown-unit") == places(files, "Ghost")


def test_a_building_names_types_that_exist(check):
    files = ts.rules(
        ts.superweapon("Flood", Type="IonCannon"),
        ts.building("DAM", SuperWeapon="flood", SuperWeapon2="Drought", PowersUpBuilding="none"),
        ts.building("SLUICE", PowersUpBuilding="WEIR", FreeUnit="RAFT"),
        ts.section("RAFT", Cost=1),
    )
    assert check(files, "unknown-type") == places(files, "Drought", "WEIR")


def test_a_roster_names_breeds_that_exist(check):
    squad = gem.roster(gem.entry("pair", content='"mp/toad/scout:1 mp/toad/cook:1"'))
    (message,) = check(squad | gem.breed("mp/toad/scout"), "unknown-breed", part="message")
    assert "mp/toad/cook" in message
    assert check(squad, "unknown-breed") == []


# ---- Menus and building ----


def test_two_units_cannot_share_a_button(check):
    buttons = [("ANT", 2, 0), ("BEE", 2, 0), ("ANT", 2, 0), ("CRAB", 2, 1), ("CRAB", 3, 0)]
    entries = [ta.menu_entry("CHIEF", unit, MENU=menu, BUTTON=n) for unit, menu, n in buttons]
    files = CHIEF | ta.units("ANT", "BEE", "CRAB") | ta.download("all", *entries)
    (message,) = check(files, "menu-button-shared", part="message")
    assert message.startswith("ANT and BEE are both on MENU=2 BUTTON=0 of CHIEF")


def test_an_unbuildable_unit_is_a_warning_only_if_a_mod_adds_it(folder):
    base = CHIEF | ta.units("STATUE", "ANT") | ta.download("ant", ta.menu_entry("CHIEF", "ANT"))
    found = findings(
        folder(ta.units("STATUE", "WASP", MaxDamage=5)), "--base", folder(base), "--with-base"
    )
    assert [(row["file"], row["severity"]) for row in found if "unbuildable" in row["code"]] == [
        ("units/STATUE.fbi", "note"),
        ("units/WASP.fbi", "warning"),
    ]


def test_a_unit_for_sale_needs_an_owner_and_prerequisites_that_can_be_met(check):
    for_sale = {"TechLevel": 1, "Cost": 50}
    files = ts.rules(
        ts.country("Voles"),
        ts.vehicle("FINE", Owner="Voles", **for_sale),
        ts.vehicle("PROP", TechLevel=-1, Cost=50),
        ts.vehicle("STRAY", **for_sale),
        ts.vehicle("STUCK", Owner="Voles", Prerequisite="RADAR", **for_sale),
    )
    assert check(files, "unit-unbuildable") == places(files, "[STRAY]", "=RADAR")


def test_a_unit_for_sale_needs_an_army(check):
    entries = [
        gem.entry(name, cost=5, button='"tank"', tags=f'"{name}"') for name in ("toad", "eel")
    ]
    files = gem.army("toad") | gem.roster(*entries)
    assert check(files, "unit-unbuildable") == gem.places(files, '{"eel"')


# ---- Spelling ----


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ({"MaxDamge": 1}, "MaxDamage"),
        ({"maxdamaeg": 1}, "MaxDamage"),
        ({"SigtDistanse": 1}, "SightDistance"),
        ({"MaxDamge": 1, "MaxDamage": 1}, None),
        ({"CanLand": 1}, None),
        ({"Weapon4": "SLING"}, None),
        ({"Designation": "x"}, None),
    ],
)
def test_a_key_near_a_known_one_is_misspelt(check, keys, meant):
    messages = check(CHIEF | ta.unit("ANT", **keys), "key-misspelt", part="message")
    assert [text.split()[-1] for text in messages] == ([f"{meant}?"] if meant else [])


def test_misspelt_keys_are_found_in_every_layer_but_not_in_other_sections(check):
    files = ts.rules(
        ts.section("General", BuildSped=1),
        ts.vehicle("MOLE", Strenght=5, Harvster="yes", Crashable="yes", cost=5),
        ts.section("Unlisted", Strenth=5),
    ) | ts.layer("FIRESTRM.INI", ts.section("MOLE", Sihgt=3))
    expected = places(files, "Sihgt", "BuildSped", "Strenght", "Harvster")
    assert check(files, "key-misspelt") == expected


def test_misspelt_keys_are_found_in_items_and_rosters(check):
    files = gem.roster(gem.entry("eel", cots=5)) | gem.gun("sling", caliber=4, mass=1)
    assert check(files, "key-misspelt") == gem.places(files, "cots", "caliber")


# ---- Weapons and maps ----


@pytest.mark.parametrize(
    ("changes", "is_weaker"),
    [
        ({}, False),
        ({"Damage": 9}, True),
        ({"ROF": 30}, True),
        ({"Range": 4}, True),
        ({"Damage": 9, "Range": 6}, False),
        ({"Damage": 9, "Warhead": "Sharp"}, False),
    ],
)
@pytest.mark.parametrize(("rules", "slot"), [(ts.rules, "Elite"), (ts.yuri_rules, "ElitePrimary")])
def test_an_elite_weapon_is_weaker_if_nothing_makes_up_for_it(
    check, rules, slot, changes, is_weaker
):
    usual = {"Damage": 10, "ROF": 15, "Range": 5, "Warhead": "Blunt"}
    files = rules(
        ts.infantry("VOLE", Primary="Pebble", **{slot: "Flint"}),
        ts.section("Pebble", **usual),
        ts.section("Flint", **usual | changes),
        ts.warhead("Blunt", Verses=",".join(["50%"] * 11)),
        ts.warhead("Sharp", Verses=",".join(["50%"] * 4 + ["100%"] * 7)),
    )
    assert check(files, "elite-weaker") == (places(files, "=Flint") if is_weaker else [])


@pytest.mark.parametrize(
    ("players", "is_short"),
    [("2, 4", False), ("Any", False), ("2-5", True), ("10", True), ("6, 2", True)],
)
def test_a_map_seats_the_most_players_that_it_advertises(check, players, is_short):
    schemas = [("Network 1", 4), ("Network 2", 2), ("Easy", 10)]
    files = CHIEF | ta.ota(
        *(ta.schema(n, kind, ta.starts(count)) for n, (kind, count) in enumerate(schemas)),
        numplayers=players,
    )
    assert len(check(files, "map-too-few-starts")) == is_short


def test_a_repeated_start_position_seats_nobody(check):
    twice = ta.section("specials", ta.special("StartPos1", "a"), ta.special("StartPos1", "b"))
    files = CHIEF | ta.ota(ta.schema(0, "Network 1", twice), numplayers=2)
    assert len(check(files, "map-too-few-starts")) == 1


def test_an_ini_map_seats_its_players(check):
    basic = ts.section("Basic", MultiplayerOnly=1, MaxPlayer=3)
    pond = ts.layer("Maps/pond.map", basic, ts.section("Waypoints", "0=5005", "1=6006"))
    (message,) = check(ts.rules(ts.vehicle("MOLE")) | pond, "map-too-few-starts", part="message")
    assert message.endswith("3 players, but has start positions for only 2")


# ---- --since ----


def faulty(padding, *more):
    """An install whose findings have line numbers in their messages too."""
    twice = ta.section("Oak", "metal=1;\nmetal=2;\n")
    return CHIEF | ta.features("\n" * padding, twice, ta.section("Oak"), *more)


def test_findings_that_only_moved_are_not_new(folder):
    assert {"key-overwritten", "feature-repeated"} <= {
        finding["code"] for finding in findings(folder(faulty(0)))
    }
    assert findings(folder(faulty(120)), "--since", folder(faulty(0))) == []


def test_one_more_of_the_same_finding_is_new(folder, check):
    files = faulty(3, ta.section("Elm", "metal=1; \nmetal=2;\n"))
    old = folder(faulty(0))
    assert check(files, "key-overwritten", "--since", old) == places(files, "metal=1; ")
    assert findings(old, "--since", folder(files)) == []


def overwriting(*names):
    return ta.features(*(ta.section(name, "metal=1;\nmetal=2;\n") for name in names))


def test_a_fault_that_is_mended_in_one_section_and_made_in_another_is_new(folder):
    old = CHIEF | ta.features(ta.section("Oak", metal="1,5"), ta.section("Elm", metal=1))
    new = CHIEF | ta.features(ta.section("Oak", metal=1), ta.section("Elm", metal="1,5"))
    (found,) = findings(folder(new), "--since", folder(old))
    assert [(found["file"], found["line"])] == places(new, "1,5")


def test_sections_that_change_places_bring_nothing_new(folder):
    old, new = (folder(CHIEF | overwriting(*names)) for names in (["Oak", "Elm"], ["Elm", "Oak"]))
    assert [row["code"] for row in findings(new)] == ["key-overwritten"] * 2
    assert findings(new, "--since", old) == []


def test_repeats_in_one_section_are_counted(folder):
    old, new = (
        folder(CHIEF | ta.features(ta.section("Oak", "junk;\nmetal=1;\n" * n))) for n in (2, 3)
    )
    assert len(findings(new, "--since", old)) == len(findings(new)) - len(findings(old)) > 0
    assert findings(old, "--since", new) == []


def test_the_same_fault_in_a_second_file_is_new(folder):
    old = CHIEF | ta.unit("ANT", MaxDamge=1)
    found = findings(folder(old | ta.unit("BEE", MaxDamge=1)), "--since", folder(old))
    assert [row["file"] for row in found if row["code"] == "key-misspelt"] == ["units/BEE.fbi"]


def test_a_note_that_becomes_a_warning_is_new(db, sample, patch, rules):
    run("import", db, sample, patch, "--as", "autumn")
    graver = rules("SELECT iif(:install = 'spring', 'note', 'warning') AS severity, 'x' AS message")
    assert from_rules(db, "--since", "spring", *graver) == [("warning", "rule", None, None, "x")]


def test_a_database_and_sources_agree_on_what_is_new_and_count_the_rest(folder, tmp_path):
    old, new = folder(CHIEF | overwriting("Oak")), folder(CHIEF | overwriting("Ash", "Oak"))
    for name, source in {"old": old, "new": new}.items():
        run("import", tmp_path / "both.db", source, "--as", name)
    stored = run("check", tmp_path / "both.db", "new", "--since", "old", status=1)
    assert stored.stdout == run("check", new, "--since", old, status=1).stdout
    assert (
        stored.stderr == "0 errors, 1 warning, 0 notes since old; left out: 1 warning from before\n"
    )


def test_an_old_source_that_cannot_be_read_is_refused(sample, tmp_path):
    assert "cannot read" in run("check", sample, "--since", tmp_path / "absent", status=2).stderr


def test_another_number_makes_another_finding(folder):
    old, new = (folder(CHIEF | ta.features(ta.section("Oak", metal=n))) for n in (70000, 70001))
    assert [finding["code"] for finding in findings(new, "--since", old)] == ["number-overflow"]


def test_each_further_call_of_a_missing_macro_is_new(folder):
    old = gem.gun("sling", '("absent")')
    new = gem.gun("sling", '("absent")', '("absent")') | gem.gun("bow", '("absent")')
    found = findings(folder(new), "--since", folder(old))
    assert [(row["code"], row["file"], row["line"]) for row in found] == [
        ("undefined-macro", "set/stuff/bow", 2),
        ("undefined-macro", "set/stuff/sling", 3),
    ]


# ---- --rules ----


@pytest.fixture
def rules(tmp_path):
    return lambda sql: ("--rules", write_files(tmp_path, {"ours.sql": sql}) / "ours.sql")


def from_rules(*arguments):
    return [tuple(row.values()) for row in findings(*arguments) if row["code"] in ("rule", "dear")]


def test_each_row_of_a_rule_is_a_finding(db, rules):
    sql = """-- Ours; all two of them.
        SELECT 'ERROR' AS severity, 'dear' AS code, file, line, unit || '!' AS Message
        FROM units WHERE install = :install AND unit = 'modig';
        SELECT :install AS name, 5 AS cost, NULL AS side; /* the end */"""
    assert from_rules(db, "SPRING", *rules(sql)) == [
        ("warning", "rule", None, None, "name=spring, cost=5, side=NULL"),
        ("error", "dear", "units/modig.fbi", 1, "MODIG!"),
    ]


def test_rules_run_on_the_old_install_too(db, sample, patch, rules):
    run("import", db, sample, patch, "--as", "autumn")
    every_unit = rules("SELECT unit, line FROM units WHERE install = :install")
    assert [row[-1] for row in from_rules(db, "--since", "spring", *every_unit)] == ["unit=MOSHREW"]


def test_a_rules_finding_is_known_by_its_code_file_and_message(db, sample, patch, rules):
    run("import", db, sample, patch, "--as", "autumn")
    sql = """SELECT 'a' AS file, length(:install) + unicode(:install) AS line, 'moved' AS message;
             SELECT iif(:install = 'spring', 'b', 'B') AS file, 'same file' AS message;
             SELECT :install AS file, 'other file' AS message;
             SELECT 'c' AS file, 'on line ' || unicode(:install) AS message;
             SELECT iif(:install = 'spring', 'rule', 'dear') AS code, 'code' AS message"""
    found = from_rules(db, "--since", "spring", *rules(sql))
    assert [row[-1] for row in found] == ["code", "other file", "on line 97"]


def test_a_rule_can_compare_a_source_with_the_old_one(sample, patch, rules):
    dearer = rules(
        "SELECT id FROM changes WHERE new_install = :install AND key = 'BuildCostMetal'"
        " AND percent > 0"
    )
    found = from_rules(patch, "--base", sample, "--since", sample, *dearer)
    assert [row[-1] for row in found] == ["id=MODIG"]


@pytest.mark.parametrize(
    ("sql", "line", "complaint"),
    [
        ("SELECT unit,\nprize FROM units", 4, "no such column: prize"),
        ("SELECT 'fatal' AS severity", 3, "'fatal' is not error, warning or note"),
        ("SELECT :instal", 3, ":install"),
        ("SELECT json('{')", 3, "malformed JSON"),
        ("DELETE FROM diagnostic RETURNING 1", 3, "must be a query"),
        ("CREATE TEMP TABLE mine(a)", 3, "must be a query"),
        ("ATTACH ':memory:' AS other", 3, "must be a query"),
        ("PRAGMA journal_mode = WAL", 3, "must be a query"),
    ],
)
def test_a_faulty_rule_is_named_with_its_line(sample, rules, sql, line, complaint):
    done = run("check", sample, *rules(f"SELECT 1;\n-- The second\n{sql};"), status=2)
    assert f"ours.sql:{line}: " in done.stderr
    assert complaint in done.stderr
    assert done.stdout == ""


def test_rules_that_cannot_be_read_are_refused(db, rules, tmp_path):
    assert "absent.sql" in run("check", db, "--rules", tmp_path / "absent.sql", status=2).stderr
    assert "UTF-8" in run("check", db, *rules("SELECT 1".encode("utf-16")), status=2).stderr


# ---- Formats ----

AWKWARD = """
    SELECT 'error' AS severity, 'maps/Café #2.ota' AS file, 7 AS line,
           '"a\\' || char(27, 10) || CAST(x'ff' AS TEXT) AS message;
    SELECT 'whole.tdf' AS file, 0 AS line, 'no line' AS message;
    SELECT 'no file' AS message""".encode()


def test_text_is_one_line_for_each_finding_with_no_control_characters(db, rules):
    lines = run("check", db, *rules(AWKWARD), status=1).stdout.splitlines()
    assert [line for line in lines if line.endswith("[rule]")] == [
        "rtsql: warning: no file [rule]",
        'maps/Café #2.ota:7: error: "a\\\\u001b\\n\ufffd [rule]',
        "whole.tdf: warning: no line [rule]",
    ]
