"""The diff command: its formats, options and exit status."""

import csv
import json
import re

import pytest

from support import SAMPLES, gem, run, ta, ts, write_files
from support.versions import compare, edited, sample_files


def lawn(reload=2, metal=40, **ant_keys):
    gun = ta.weapon("GUN", 30, ID=1, name="Pop gun", reloadtime=reload)
    ant = ta.unit("ANT", Name="Ant", Side="RED", Weapon1="GUN", **ant_keys)
    bug = ta.unit("BUG", Name="Bug", Side="BLUE", Weapon1="GUN", BuildCostMetal=metal)
    return ta.weapons(gun) | ant | bug


@pytest.fixture
def pair(tmp_path):
    return compare(tmp_path, lawn(), lawn(reload=1, metal=50))


def records(done):
    return json.loads(done.stdout)


def test_text_is_grouped_by_side_and_unit(pair):
    assert pair.diff().stdout.splitlines() == [
        "old → new",
        "",
        "BLUE",
        "  Bug (BUG)",
        "    BuildCostMetal: 40 → 50 (+25.0%)",
        "    dps: 15 → 30 (+100.0%), from weapon/GUN/reloadtime",
        "",
        "RED",
        "  Ant (ANT)",
        "    dps: 15 → 30 (+100.0%), from weapon/GUN/reloadtime",
        "",
        "Weapons",
        "  Pop gun (GUN)",
        "    dps: 15 → 30 (+100.0%), from weapon/GUN/reloadtime",
        "    reloadtime: 2 → 1 (-50.0%)",
    ]


def test_markdown_puts_effects_under_their_cause(pair):
    assert pair.diff("--format", "markdown").stdout.splitlines() == [
        "# Patch notes: old → new",
        "",
        "## BLUE",
        "",
        "- **Bug (BUG)**",
        "  - BuildCostMetal: 40 → 50 (+25.0%)",
        "",
        "## Weapons",
        "",
        "- **Pop gun (GUN)**",
        "  - reloadtime: 2 → 1 (-50.0%)",
        "    - dps: 15 → 30 (+100.0%)",
        "    - Ant (ANT), dps: 15 → 30 (+100.0%)",
        "    - Bug (BUG), dps: 15 → 30 (+100.0%)",
    ]


@pytest.mark.parametrize(
    ("edit", "lines"),
    [
        (
            ("ts", "INI/Rules.ini", "150%,50%", "150%,100%"),
            [
                "  - damage against light: 50% → 100% (+100.0%)",
                "    - Nibbler (NIBBLER), damage per second against light: 6 → 13.5 (+125.0%)",
            ],
        ),
        (("ts", "INI/Rules.ini", "Crusher=yes", "Crusher=no"), ["  - Crusher: 1 → 0"]),
        (
            ("ts", "INI/Rules.ini", "0=SCULLION\n1=NIBBLER", "1=NIBBLER\n0=SCULLION"),
            ["  - position: 1 → 0"],
        ),
        (
            ("ta", "weapons/garden.tdf", "ID=4;", ""),
            ["  - Weapon1: MARROW_MORTAR → none", "    - dps: removed, was 65"],
        ),
        (
            ("gem", "resource/set/stuff/gun/.presets", "(/ 60 ", "(/ 120 "),
            ["## Macros", "- **reload**", "    - sling_40, rechargeTime: 4 → 8 (+100.0%)"],
        ),
    ],
)
def test_patch_notes_are_in_a_players_words(edit, lines, tmp_path):
    game, *replacement = edit
    files = sample_files(game)
    notes = compare(tmp_path, files, edited(files, *replacement)).diff("--format", "markdown")
    assert set(lines) <= set(notes.stdout.splitlines())


def test_text_names_a_key_as_explain_takes_it(tmp_path):
    files = sample_files("ts")
    pair = compare(tmp_path, files, edited(files, "INI/Rules.ini", "150%,50%", "150%,100%"))
    assert "    Verses/light: 50% → 100% (+100.0%)" in pair.diff().stdout.splitlines()


def test_a_long_shift_of_positions_is_one_line(tmp_path):
    names = [f"CART{n}" for n in range(12)]
    old, new = (ts.rules(*map(ts.vehicle, order)) for order in (names, ["SLED", *names]))
    pair = compare(tmp_path, old, new)
    assert "12 of them move" in pair.diff().stdout
    assert pair.diff("--format", "csv").stdout.count(",position,changed,") == 12


def test_csv_and_json_are_the_rows_of_the_view(pair):
    rows = records(pair.diff("--format", "json"))
    assert {tuple(row.values()) for row in rows} == set(pair.select("*"))
    table = list(csv.DictReader(pair.diff("--format", "csv").stdout.splitlines()))
    assert [(row["id"], row["key"]) for row in table] == [(row["id"], row["key"]) for row in rows]


def test_no_change_leaves_only_the_shape_of_the_format(tmp_path):
    pair = compare(tmp_path, lawn(), lawn(CanFly=0))
    assert pair.diff().stdout == pair.diff("--format", "markdown").stdout == ""
    assert records(pair.diff("--format", "json")) == []
    assert len(pair.diff("--format", "csv").stdout.splitlines()) == 1
    assert pair.diff("--exit-code").stderr == "0 changes; --raw has 1 more\n"
    pair.diff("--exit-code", "--raw", status=1)


def test_a_key_that_no_dictionary_has_is_a_change(tmp_path):
    pair = compare(tmp_path, lawn(Hue="grey"), lawn(Flavour="mint"))
    lines = pair.diff("--exit-code", status=1).stdout.splitlines()
    assert lines[-2:] == ["    Flavour: added, mint", "    Hue: removed, was grey"]


def test_exit_code_reports_changes(pair):
    assert pair.diff("--exit-code", status=1).stdout == pair.diff().stdout


def test_raw_has_every_key_and_file(tmp_path):
    old = lawn() | {"units/spare.tdf": "[A] { b=1; }"} | ta.unit("EEL", Hue="grey")
    new = lawn(metal=50, Flavour="mint") | ta.unit("COW", Hue="brown", Hum="low")
    new["weapons/guns.tdf"] += "// tuned\n"
    new["weapons/empty.tdf"] = ""
    pair = compare(tmp_path, old, new)
    rows = records(pair.diff("--raw", "--format", "json"))
    assert [(row["file"], row["path"], row["change"]) for row in rows] == [
        ("units/ANT.fbi", "UNITINFO/Flavour", "added"),
        ("units/BUG.fbi", "UNITINFO/BuildCostMetal", "changed"),
        *[
            ("units/COW.fbi", f"UNITINFO/{key}", "added")
            for key in ("UnitName", "Copyright", "Hue", "Hum")
        ],
        *[
            ("units/EEL.fbi", f"UNITINFO/{key}", "removed")
            for key in ("UnitName", "Copyright", "Hue")
        ],
        ("units/spare.tdf", None, "removed"),
        ("weapons/empty.tdf", None, "added"),
        ("weapons/guns.tdf", None, "changed"),
    ]
    assert "UNITINFO/BuildCostMetal: 40 → 50" in pair.diff("--raw").stdout
    # A price, a flavour and two units; and three files that define nothing new.
    assert pair.diff().stderr == "4 changes; --raw has 3 more\n"


def test_a_removed_key_is_counted_beside_a_value_that_has_no_line(tmp_path):
    pair = compare(tmp_path, lawn(CanFly=0), lawn(reload=1))
    assert pair.diff().stderr == "4 changes; --raw has 1 more\n"


@pytest.mark.parametrize(
    ("edit", "kind"),
    [
        (("ta", "maps/Croquet Lawn.ota", "XPos=64", "XPos=96"), "schema"),
        (("ts", "Maps/larder.map", "Cost=55", "Cost=60"), "map"),
    ],
    ids=["placed feature", "map override"],
)
def test_an_edit_to_a_map_is_one_change(edit, kind, tmp_path):
    game, *replacement = edit
    files = sample_files(game)
    pair = compare(tmp_path, files, edited(files, *replacement))
    assert pair.select("kind") == [(kind,)]


def test_two_sources_lie_over_one_base(tmp_path):
    base = write_files(tmp_path / "base", lawn())
    for version, reload in (("1", 3), ("2", 1)):
        write_files(tmp_path / version / "mod", ta.weapons(lawn(reload)["weapons/guns.tdf"]))
    done = run("diff", "1/mod", "2/mod", "--base", base, "--format", "json", cwd=tmp_path)
    moved = {row["id"]: (row["old_value"], row["new_value"]) for row in records(done)}
    assert moved == {"ANT": (10, 30), "BUG": (10, 30), "GUN": (3, 1)}


def test_a_source_does_not_differ_from_itself():
    assert run("diff", SAMPLES / "ta", SAMPLES / "ta", "--exit-code").stdout == ""


def verdicts(done):
    return {(row["id"], row["key"]): (row["verdict"], row["mod_value"]) for row in records(done)}


@pytest.mark.parametrize("base", ["old", "new"])
def test_mod_overrides_hide_an_update_or_become_redundant(base, tmp_path):
    old = lawn(MaxDamage=10, BuildTime=5, SightDistance=7)
    pair = compare(tmp_path, old, lawn(1, 50, MaxDamage=20, BuildTime=6, SightDistance=7))
    ant = lawn(MaxDamage=15, BuildTime=6, SightDistance=9)["units/ANT.fbi"]
    mod = write_files(tmp_path / "mod", {"units/ANT.fbi": ant})
    run("import", pair.path, tmp_path / base, mod)
    expected = {
        ("ANT", "MaxDamage"): ("hides", 15),
        ("ANT", "BuildTime"): ("redundant", 6),
        ("units/ANT.fbi", None): ("hides", None),
    }
    options = ["--mod", "mod", "--format", "json"]
    assert verdicts(pair.diff(*options)) == expected
    assert verdicts(run("diff", "old", "new", *options, cwd=tmp_path)) == expected
    text = pair.diff("--mod", "mod", "--exit-code", status=1).stdout
    assert "MaxDamage: 10 → 20; the mod has 15 (units/ANT.fbi:8)" in text


def test_a_last_layer_overrides_only_the_keys_that_it_sets(tmp_path):
    old = ts.rules(ts.vehicle("CART", Cost=100, Strength=50, Speed=4, Sight=2))
    new = ts.rules(ts.vehicle("CART", Cost=120, Strength=60, Speed=5, Sight=2, Crewed="yes"))
    compare(tmp_path, old, new)
    write_files(tmp_path, ts.layer("tweak.ini", ts.section("CART", Cost=90, Strength=60)))
    done = run("diff", "old", "new", "--mod", "tweak.ini", "--format", "json", cwd=tmp_path)
    assert verdicts(done) == {
        ("CART", "Cost"): ("hides", 90),
        ("CART", "Strength"): ("redundant", 60),
    }


def test_a_gem_mod_whose_copy_the_update_has_adopted(tmp_path):
    adopted = gem.gun("gun/pop", calibre=30)
    compare(tmp_path, gem.gun("gun/pop", calibre=20), adopted)
    write_files(tmp_path / "mod", adopted)
    done = run("diff", "old", "new", "--mod", "mod", "--format", "json", cwd=tmp_path)
    assert verdicts(done) == {
        ("pop", "calibre"): ("redundant", 30),
        ("set/stuff/gun/pop", None): ("redundant", None),
    }


@pytest.mark.parametrize("options", [[], ["--raw"]])
def test_hostile_names_stay_text(options, tmp_path):
    name = "=1+1 <img> [a](b) **c** \x1b(0"
    pair = compare(tmp_path, ta.unit("ANT", Name="Ant"), ta.unit("ANT", Name=name, Side="<hr>"))
    text, notes, table, data = (
        pair.diff(*options, "--format", form).stdout for form in ("text", "markdown", "csv", "json")
    )
    assert "\x1b" not in text + notes
    assert not re.search(r"<|(?<!\\)\[|\*\*c", notes)
    assert "'=1+1" in table
    assert name in [row["new_value"] for row in json.loads(data)]


def test_a_cause_whose_name_holds_the_separator(tmp_path):
    def install(mass):
        return gem.gun("gun/pop", f'(define "a; b" {{mass {mass}}})', '("a; b")')

    notes = compare(tmp_path, install(1), install(2)).diff("--format", "markdown").stdout
    assert notes.endswith("## Weapons\n\n- **pop**\n  - mass: 1 → 2 (+100.0%)\n")


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("pair.db old newer", "newer"),
        ("pair.db old", "name two installs"),
        ("old old new", "is no database"),
        ("pair.db old new --mod absent", "absent"),
        ("pair.db old new --mod new --raw", "do not go together"),
        ("pair.db old new --format table", "text markdown csv json"),
    ],
)
def test_a_mistake_is_explained(line, complaint, pair, tmp_path):
    done = run("diff", *line.split(), status=2, cwd=tmp_path)
    assert complaint in done.stderr
    assert done.stdout == ""
