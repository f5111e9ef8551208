"""Help, and mistakes on the command line."""

import re

import pytest

from support import run

COMMANDS = [
    "import",
    "list",
    "remove",
    "upgrade",
    "query",
    "diff",
    "explain",
    "check",
    "report",
    "cat",
]


def test_help_lists_the_commands():
    assert re.findall(r"^  rtsql (\w+)", run("--help").stdout, re.M) == COMMANDS


def test_no_arguments_is_a_mistake_that_gets_the_help():
    done = run(status=2)
    assert (done.stdout, done.stderr) == ("", run("--help").stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help_with_an_example(command):
    text = run(command, "--help").stdout
    assert text.startswith(f"Usage: rtsql {command} ")
    assert f"Example:\n  rtsql {command} " in text
    assert run("help", command).stdout == run(command, "-h").stdout == text


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        *[(command, "too few arguments") for command in COMMANDS],
        ("prune", "unknown command 'prune'"),
        ("list a.db b.db", "too many arguments"),
        ("list a.db --replace", "no option --replace"),
        ("list a.db --format xml", "table csv json markdown"),
        ("check a.db -o faults.csv", "check has no csv format"),
        ("check a.db --ignore :units/*", "--ignore takes a code"),
        ("check a.db --ignore menu-gap:", "--ignore takes a code"),
        ("import a.db mod --as", "--as needs a value"),
        ("import a.db mod --replace=yes", "takes no value"),
        ("import a.db mod --folder units", "two names"),
    ],
)
def test_a_mistake_gets_one_line_that_points_to_the_help(line, complaint, tmp_path):
    done = run(*line.split(), status=2, cwd=tmp_path)
    (message,) = done.stderr.splitlines()
    assert complaint in message
    assert "--help" in message
    assert done.stdout == ""
    assert list(tmp_path.iterdir()) == []


def test_options_go_anywhere_and_end_at_two_dashes(sample, tmp_path):
    run("import", "--as=-odd", "a.db", sample, cwd=tmp_path)
    assert run("remove", "--", "a.db", "-odd", cwd=tmp_path).stdout == "Removed -odd\n"


@pytest.mark.parametrize(
    ("command", "naming"), [(["check"], []), (["explain", "MODIG"], ["--install"])]
)
def test_a_command_that_chooses_among_installs_says_which(command, naming, db, sample):
    def says(*more):
        status = 1 if command == ["check"] else 0
        return run(command[0], db, *command[1:], *more, status=status).stderr

    assert "spring" not in says()
    run("import", db, sample, "--as", "summer")
    assert says().startswith("Using summer, the install imported or replaced last; ")
    assert "Using" not in says(*naming, "summer")
