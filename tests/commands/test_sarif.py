"""`check --format sarif`: what GitHub's code scanning needs to accept a log and to place it."""

import json
import re
import shutil
import zipfile
from urllib.parse import unquote

import pytest

from support import ROOT, SAMPLES, hpi, mix, run, write_files

FAULTY = b"[UNITINFO]{\nUnitName=A;\nMaxVelocity=1,5;}"
INI = b"[VehicleTypes]\n0=CART\n[CART]\nStrength=4O0\n"
BREED = '{breed\n(include "absent.inc")}'


@pytest.fixture
def check(tmp_path):
    def check(*arguments, cwd=tmp_path, rules=None, status=1):
        if rules:
            (tmp_path / "ours.sql").write_text(rules)
            arguments += ("--rules", tmp_path / "ours.sql")
        done = run("check", *arguments, "--notes", "--format", "sarif", status=status, cwd=cwd)
        (only_run,) = json.loads(done.stdout)["runs"]
        return only_run

    return check


def place_of(result):
    (location,) = result["locations"]
    place = location["physicalLocation"]
    return place["artifactLocation"]["uri"], place.get("region", {}).get("startLine")


def results(log, code):
    return [result for result in log["results"] if result["ruleId"] == code]


def places(log, code):
    return [place_of(result) for result in results(log, code)]


def zip_files(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def test_a_databases_log_holds_what_json_does(check, db):
    findings = json.loads(run("check", db, "--notes", "--format", "json", status=1).stdout)
    assert [
        (result["level"], result["ruleId"], *place_of(result)) for result in check(db)["results"]
    ] == [tuple(finding.values())[:4] for finding in findings]


def test_a_log_has_every_place_and_counts_what_is_left_out(check, db):
    rules = "SELECT 'a.tdf' AS file, column1 AS line FROM (VALUES (1), (2), (3), (4))"
    log = check(db, "--ignore", "menu-gap", rules=rules)
    assert places(log, "rule") == [("a.tdf", line) for line in (1, 2, 3, 4)]
    assert log["invocations"][0]["toolExecutionNotifications"] == [
        {"level": "note", "message": {"text": "Left out: 1 warning by --ignore"}}
    ]
    assert check(db)["invocations"] == [{"executionSuccessful": True}]


def test_no_findings_is_an_empty_list(check, db):
    log = check(db, "--since", "spring", status=0)
    assert log["results"] == log["tool"]["driver"]["rules"] == []


@pytest.mark.parametrize(
    ("path", "content", "source", "code", "line"),
    [
        ("units/a.fbi", FAULTY, ".", "number-misread", 3),
        ("wrap/Mod/UNITS/A.fbi", FAULTY, ".", "number-misread", 3),
        ("Café #2/units/a.fbi", FAULTY, "Café #2/", "number-misread", 3),
        ("flat/a.fbi", FAULTY, "flat", "number-misread", 3),
        ("flat/a.fbi", FAULTY, "flat/a.fbi", "number-misread", 3),
        ("mod/INI/Rules.ini", INI, "mod", "number-misread", 4),
        ("resource/set/breed/a.set", BREED, ".", "include-missing", 2),
    ],
)
def test_a_loose_file_has_its_path_from_the_working_folder(
    path, content, source, code, line, check, tmp_path
):
    write_files(tmp_path, {path: content})
    for spelling in (source, tmp_path / source):
        ((uri, start),) = places(check(spelling), code)
        assert re.fullmatch(r"[\w/.%-]+", uri, re.A)
        assert (unquote(uri), start) == (path, line)


def test_the_copy_that_wins_is_placed_with_its_links_resolved(check, tmp_path):
    write_files(tmp_path, {"base/units/a.fbi": FAULTY, "repo/src/units/a.fbi": FAULTY})
    write_files(tmp_path, {"base/units/b.fbi": FAULTY.replace(b"=A", b"=B")})
    (tmp_path / "repo/mod").symlink_to("src")
    log = check("mod", "--base", "../base", "--with-base", cwd=tmp_path / "repo")
    assert places(log, "number-misread") == [("src/units/a.fbi", 3), ("../base/units/b.fbi", 3)]


def test_an_archive_stands_for_its_members_and_has_no_lines(check, tmp_path):
    ufo = hpi.archive({"units/a.fbi": FAULTY})
    nested = mix.archive({"local.mix": mix.archive({"rules.ini": INI})})
    write_files(tmp_path, {"ta/a.ufo": ufo, "ts/tibsun.mix": nested})
    zip_files(tmp_path / "loose.zip", {"mod/units/a.fbi": FAULTY})
    zip_files(tmp_path / "packed.zip", {"a.ufo": ufo})
    for source, uri, inside in [
        ("ta", "ta/a.ufo", "units/a.fbi:3: "),
        ("ta/a.ufo", "ta/a.ufo", "units/a.fbi:3: "),
        ("loose.zip", "loose.zip", "units/a.fbi:3: "),
        ("packed.zip", "packed.zip", "units/a.fbi:3: "),
        ("ts", "ts/tibsun.mix", "rules.ini:4: "),
    ]:
        (result,) = results(check(source), "number-misread")
        assert place_of(result) == (uri, None)
        assert result["message"]["text"].lower().startswith(inside)


def test_a_pak_stands_for_its_members(check, tmp_path):
    (tmp_path / "mod/resource").mkdir(parents=True)
    zip_files(tmp_path / "mod/resource/logic.pak", {"set/breed/a.set": BREED})
    assert places(check("mod"), "include-missing") == [("mod/resource/logic.pak", None)]


def test_a_finding_about_an_archive_or_folder_is_placed_there(check, tmp_path):
    files = {"units/a.fbi": FAULTY, "a.ufo": hpi.archive({"a.txt": b"a"})}
    write_files(tmp_path, {"base/a.ufo": files["a.ufo"]})
    write_files(tmp_path / "wrap/mod", files)
    rules = "SELECT 'units' AS file; SELECT 'wrap/mod/units/a.fbi' AS file, 2 AS line"
    log = check("wrap", "--base", "base", rules=rules)
    assert places(log, "archive-replaced") == [("wrap/mod/a.ufo", None)]
    assert places(log, "rule") == [("wrap/mod/units", None), ("wrap/mod/units/a.fbi", 2)]


def test_a_finding_with_no_file_is_placed_at_what_was_checked(check, db, tmp_path):
    write_files(tmp_path, {"mod/units/a.fbi": FAULTY})
    assert set(places(check("mod"), "missing-file")) == {("mod", None)}
    assert set(places(check(".", cwd=tmp_path / "mod"), "missing-file")) == {(".", None)}
    assert places(check(db, rules="SELECT 7 AS line"), "rule") == [("lawn.db", None)]
    log = check("mod", rules="SELECT 'gone.tdf' AS file, 7 AS line, 'odd' AS message")
    assert places(log, "rule") == [("mod", None)]
    assert results(log, "rule")[0]["message"] == {"text": "gone.tdf:7: odd"}


def test_braces_are_doubled_and_brackets_escaped(check, db):
    rules = r"""SELECT '{0} [a](1) b\c "d"' || char(27) || CAST(x'ff' AS TEXT) AS message"""
    (result,) = results(check(db, rules=rules), "rule")
    assert result["message"] == {"text": r'{{0}} \[a\](1) b\\c "d"' + "\x1b\ufffd"}


def descriptions(log):
    rules = log["tool"]["driver"]["rules"]
    assert [rule["id"] for rule in rules] == sorted({r["ruleId"] for r in log["results"]})
    for rule in rules:
        assert 0 < len(rule["shortDescription"]["text"]) <= 1024
        assert 0 < len(rule["fullDescription"]["text"]) <= 1024
        assert rule["help"]["text"]
    return {rule["id"]: rule["fullDescription"]["text"] for rule in rules}


def test_every_code_is_described_in_the_manuals_words(check, db):
    page = (ROOT / "docs/diagnostics.md").read_text()
    meanings = dict(re.findall(r"^\| `([a-z0-9-]+)` \| [^|]+ \| (.*) \|$", page, re.M))
    assert len(meanings) > 100
    described = descriptions(check(db, rules="".join(f"SELECT '{c}' AS code;" for c in meanings)))
    for code, meaning in meanings.items():
        plain = re.sub(r"\[([^][]*)\]\([^)]*\)", r"\1", meaning).replace("`", "")
        assert described[code] == re.sub(r"([{}])", r"\1\1", re.sub(r"[][\\]", r"\\\g<0>", plain))


def test_a_users_rule_is_described_by_the_comment_above_it(check, db):
    rules = f"""-- House rules.

        -- Nothing may cost
        -- less than 60.
        SELECT 'too-cheap' AS code; -- about this line
        SELECT 'bare' AS code;
        -- {"{" * 2000}
        SELECT 'long' AS code"""
    described = descriptions(check(db, rules=rules))
    assert described["too-cheap"] == "Nothing may cost less than 60."
    assert described["bare"] == "A query in ours.sql matches"


def test_a_log_keeps_the_gravest_results_within_githubs_limit(check, db):
    rules = """WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c LIMIT 25000)
               SELECT 'note' AS severity, 'a.tdf' AS file, n AS line FROM c"""
    log = check(db, rules=rules)
    levels = [result["level"] for result in log["results"]]
    assert (len(levels), levels.count("warning")) == (25000, 3)
    (notice,) = log["invocations"][0]["toolExecutionNotifications"]
    assert "25000 gravest of 25004" in notice["message"]["text"]


@pytest.mark.parametrize("game", ["ta", "ts", "gem"])
def test_every_file_that_a_view_names_is_found(game, check, tmp_path):
    shutil.copytree(SAMPLES / game, tmp_path / "mod")
    log = check("mod", rules="SELECT file, 1 AS line FROM files")
    on_disk = {str(path.relative_to(tmp_path)) for path in tmp_path.rglob("*") if path.is_file()}
    assert {unquote(uri) for uri, _ in places(log, "rule")} == on_disk - {"ours.sql"}
