"""What `rtsql check` leaves out or folds together: --base, --ignore and the causes in text."""

import itertools
import json
import re

import pytest

from support import gem, mix, run, ta, ts, write_files

GAMEDATA = ta.gamedata("sidedata") | ta.gamedata("moveinfo")


@pytest.fixture
def folder(tmp_path):
    numbers = itertools.count()
    return lambda files: write_files(tmp_path / f"source{next(numbers)}", files)


def slip(name, **keys):
    """A unit with a number that the game misreads."""
    return ta.unit(name, MaxVelocity="1,5", **keys)


def files_with(code, *arguments, status=1):
    done = run("check", *arguments, "--format", "json", status=status)
    return [row["file"] for row in json.loads(done.stdout) if row["code"] == code]


def misread(*arguments, status=1):
    return files_with("number-misread", *arguments, status=status)


def rules_file(folder, sql):
    return "--rules", folder({"ours.sql": sql}) / "ours.sql"


# ---- --base ----


def test_the_bases_own_faults_are_counted_and_do_not_fail_the_mod(folder, sample):
    digger = (sample / "units/modig.fbi").read_bytes().replace(b"Metal=60", b"Metal=85")
    arguments = ["check", folder({"units/modig.fbi": digger}), "--base", sample]
    done = run(*arguments)
    assert done.stdout == ""
    assert done.stderr.startswith("0 errors, 0 warnings, 0 notes; left out: 3 warnings")
    assert done.stderr.endswith(" of the base's own (--with-base lists them)\n")
    whole, alone = run(*arguments, "--with-base", status=1), run("check", sample, status=1)
    assert (whole.stdout, whole.stderr) == (alone.stdout, alone.stderr)


def test_several_bases_are_one_base(folder):
    bases = ["--base", folder(GAMEDATA | slip("ANT")), "--base", folder(slip("BEE"))]
    assert misread(folder(slip("COW")), *bases) == ["units/COW.fbi"]


def test_a_copy_that_keeps_the_bases_fault_answers_only_for_its_own(folder):
    copy = ta.unit("ANT", Name="Ant", MaxVelocity="1,5", BrakeRate="2,5")
    done = run("check", folder(copy), "--base", folder(GAMEDATA | slip("ANT")), status=1)
    assert re.findall(r"reads (\w+)=", done.stdout) == ["BrakeRate"]


def test_a_fault_that_the_mod_causes_in_the_bases_file_is_listed(folder):
    base = GAMEDATA | ta.unit("ANT", Weapon1="JAW") | ta.weapons(ta.weapon("JAW", ID=1))
    mod = ta.weapons(ta.weapon("CLAW", ID=1))
    assert files_with("unknown-weapon", folder(mod), "--base", folder(base)) == ["units/ANT.fbi"]


def test_a_base_that_does_not_load_by_itself_excuses_nothing(folder):
    art = folder({"anims/a.gaf": "a"})
    done = run("check", folder(GAMEDATA | slip("ANT")), "--base", art, status=1)
    assert "[number-misread]" in done.stdout
    assert done.stderr.startswith("The base does not load by itself, so no fault is left out")


def test_the_base_is_read_as_the_game_of_the_whole(folder):
    """By itself this one is Tiberian Sun, whose rules do not read ElitePrimary."""
    base = folder(ts.rules(ts.vehicle("MOLE", ElitePrimry="Flint")))
    mod = folder({"Maps/pond.map": "[Basic]\nName=Pond\n"})
    assert files_with("key-misspelt", base, "--game", "ra2")
    assert files_with("key-misspelt", base, status=0) == []
    write_files(mod, {"ra2.mix": mix.archive({"a.shp": b"a"})})
    assert files_with("key-misspelt", mod, "--base", base, "--with-base")
    assert files_with("key-misspelt", mod, "--base", base, status=0) == []


def test_the_base_is_read_for_the_engine_of_the_whole(folder):
    base = folder(ts.yuri_rules(ts.vehicle("MOLE", Cost=1)))
    mod = folder({"Ares.dll": "a", "Maps/pond.map": "[Basic]\nName=Pond\n"})
    sql = "SELECT 'engines' AS code, 'a' AS file, engines FROM installs"
    arguments = [mod, "--base", base, *rules_file(folder, sql)]
    assert "ares" in run("check", *arguments, "--with-base", status=1).stdout
    assert "[engines]" not in run("check", *arguments).stdout


def test_a_scenario_belongs_to_the_source_that_has_it(folder):
    def option(name):
        return {f"INI/Options/{name}.ini": f"[MOLE]\n{name}=4O0\n"}

    base = folder(ts.rules(ts.vehicle("MOLE")) | option("Cost"))
    mod = folder(option("Sight") | ts.layer("INI/Firestrm.ini", ts.section("MOLE", Speed=1)))
    loose = folder(option("Strength")) / "INI/Options/Strength.ini"
    scenarios = ["INI/Options/Cost.ini", "INI/Options/Sight.ini", loose]
    arguments = [mod, "--base", base, *(f"--scenario={name}" for name in scenarios)]
    assert misread(*arguments) == ["INI/Options/Sight.ini", "Strength.ini"]
    assert "INI/Options/Cost.ini" in misread(*arguments, "--with-base")


def test_a_renamed_folder_applies_to_the_base_only_if_it_has_one(folder):
    def renamed(files):
        return {path.replace("units/", "beasts/"): text for path, text in files.items()}

    mod, option = folder(renamed(slip("COW"))), ["--folder", "units=beasts"]
    for units in (slip("ANT"), slip("ANT") | renamed(slip("BEE"))):
        base = folder(GAMEDATA | ta.features(ta.section("Oak", metal="1,5")) | units)
        assert misread(mod, "--base", base, *option) == ["beasts/COW.fbi"]


def test_a_mistyped_mode_is_no_fault_of_the_bases(folder):
    arguments = [folder(gem.gun("sling")), "--base", folder(gem.gun("bow")), "--mode", "spp"]
    assert files_with("mode-not-tested", *arguments) == [None]


def test_with_since_a_fault_of_the_base_that_comes_back_is_new(folder):
    base = folder(GAMEDATA | slip("ANT") | slip("BEE"))
    old, new = folder(ta.unit("ANT") | slip("COW")), folder(slip("COW"))
    assert misread(new, "--base", base, "--since", old) == ["units/ANT.fbi"]


def test_rules_run_on_the_base_by_itself(folder):
    sql = """SELECT 'every' AS code, file, :install FROM units;
             SELECT 'lacking' AS code WHERE NOT EXISTS (SELECT 1 FROM units WHERE unit = 'QUEEN')"""
    base = folder(GAMEDATA | ta.unit("ANT"))
    arguments = [folder(ta.unit("BEE")), "--base", base, *rules_file(folder, sql)]
    assert files_with("every", *arguments) == ["units/BEE.fbi"]
    assert files_with("lacking", *arguments) == [None]


# ---- --ignore ----

SLIPS = ["features/All Worlds/[2] oak.tdf", "units/ANT.fbi", "units/BEE.fbi"]


@pytest.fixture
def slips(folder):
    return folder(GAMEDATA | slip("ANT") | slip("BEE") | {SLIPS[0]: ta.section("Oak", metal="1,5")})


@pytest.mark.parametrize(
    ("ignored", "left"),
    [
        (["number-misread"], []),
        (["Number-Misread:*"], []),
        (["menu-gap"], [0, 1, 2]),
        (["number-misread:units/*"], [0]),
        (["number-misread:UNITS\\a?t.FBI"], [0, 2]),
        (["number-misread:units"], [0]),
        (["number-misread:features\\"], [1, 2]),
        (["number-misread:unit"], [0, 1, 2]),
        (["number-misread:*.tdf"], [1, 2]),
        (["number-misread:units/[ab]*"], [0]),
        (["number-misread:*/[2] oak.tdf"], [1, 2]),
        (["*:units/bee.fbi"], [0, 1]),
        (["number-misread:*ant*", "number-misread:*oak*"], [2]),
    ],
)
def test_a_code_is_ignored_in_the_files_that_match(slips, ignored, left):
    options = [f"--ignore={each}" for each in ignored]
    assert misread(slips, *options, status=int(bool(left))) == [SLIPS[index] for index in left]


def test_what_is_ignored_is_counted_once(slips):
    options = ["--ignore", "number-misread:units/*", "--ignore", "number-misread:*.fbi"]
    counts = run("check", slips, *options, status=1).stderr
    assert counts.startswith("0 errors, 1 warning, ")
    assert "; left out: 2 warnings by --ignore" in counts


def test_a_glob_matches_no_finding_without_a_file(folder):
    mod = folder(ta.unit("ANT"))
    assert files_with("missing-file", mod, "--ignore", "missing-file:*")
    assert run("check", mod, "--ignore", "missing-file").stdout == ""


@pytest.mark.parametrize(
    ("typed", "meant"), [("numbr-misread:units/*", "number-misread"), ("misspelt", "key-misspelt")]
)
def test_an_unknown_code_is_refused_with_the_nearest(slips, typed, meant):
    done = run("check", slips, "--ignore", typed, status=2)
    assert done.stdout == ""
    assert done.stderr.endswith(f"'{typed.split(':')[0]}'; did you mean {meant}?\n")


def test_a_rules_code_is_known_if_it_is_given_or_named(folder, slips):
    rules = rules_file(folder, "SELECT 'too-' || 'dear' AS code; SELECT 'idle' AS code WHERE 0")
    arguments = ["check", slips, *rules, "--ignore=number-misread", "--ignore=too-dear"]
    assert "unknown" not in run(*arguments, "--ignore=idle", "--ignore=rule").stderr
    assert "code 'too-daer'; did you mean too-dear?" in run(*arguments, "--ignore=too-daer").stderr


# ---- One cause once ----


def armed(weapon, *names):
    return {k: v for name in names for k, v in ta.unit(name, Weapon1=weapon).items()}


@pytest.fixture
def unarmed(folder):
    weapons = ta.weapons(ta.weapon("JAW", ID=1))
    return folder(GAMEDATA | weapons | armed("STING", *"ACDE") | armed("HORN", "B"))


def test_text_gives_a_cause_once_with_its_count_and_first_places(unarmed):
    every = run("check", unarmed, "--ungrouped", status=1)
    a, b, c, d, _ = every.stdout.splitlines()
    places = ", ".join(line.split(": ")[0] for line in (c, d))
    grouped = run("check", unarmed, status=1)
    assert grouped.stdout.splitlines() == [
        a.replace(" [unknown", f" (first of 4 with this cause; then {places}, ...) [unknown"),
        b,
    ]
    assert grouped.stderr.startswith("0 errors, 5 warnings, ")
    assert "--ungrouped lists every place" in grouped.stderr
    assert "--ungrouped" not in every.stderr


def test_a_long_list_ends_with_its_commonest_codes(folder, db):
    def closing_lines(count):
        sql = f"""WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT {count})
                  SELECT iif(n % 4, 'often', 'seldom') AS code, n FROM c"""
        return run("check", db, *rules_file(folder, sql), status=1).stderr.splitlines()

    summary, counts = closing_lines(48)
    assert summary.startswith("The commonest codes, for --ignore: often (36), seldom (12), menu-")
    assert counts.startswith("0 errors, 51 warnings")
    assert len(closing_lines(47)) == 1


def test_json_has_every_place(unarmed):
    assert files_with("unknown-weapon", unarmed) == [f"units/{name}.fbi" for name in "ABCDE"]


def test_a_cause_counts_only_the_places_that_are_listed(unarmed):
    first = run("check", unarmed, "--ignore=*:units/[abc].fbi", status=1).stdout
    assert re.fullmatch(
        r"units/D.* \(first of 2 with this cause; then units/E.fbi:\d+\) \S+\n", first
    )


def test_a_database_is_grouped_as_its_source_is(unarmed, tmp_path):
    run("import", tmp_path / "a.db", unarmed)
    assert (
        run("check", tmp_path / "a.db", status=1).stdout == run("check", unarmed, status=1).stdout
    )


def test_findings_that_name_no_cause_are_grouped_only_if_they_read_alike(folder, db):
    sql = """SELECT column1 AS severity, column2 AS file, column3 AS message
             FROM (VALUES ('warning', 'a', 'x'), ('warning', 'b', 'y'), ('warning', 'c', 'x'),
                          ('error', 'd', 'x'), ('warning', NULL, 'x'))"""
    lines = run("check", db, *rules_file(folder, sql), status=1).stdout.splitlines()
    assert [line for line in lines if line.endswith("[rule]")] == [
        "rtsql: warning: x [rule]",
        "a: warning: x (first of 2 with this cause; then c) [rule]",
        "b: warning: y [rule]",
        "d: error: x [rule]",
    ]


def test_each_unreadable_archive_keeps_its_own_message(folder):
    mod = folder(GAMEDATA | ta.unit("ANT") | {"a.ufo": b"HAPI", "b.ufo": b"junk" * 9})
    lines = run("check", mod, status=1).stdout.splitlines()
    assert [line.split(":")[0] for line in lines if "-archive]" in line] == ["a.ufo", "b.ufo"]
