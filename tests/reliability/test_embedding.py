"""The build embeds Chart.js under the name that the report asks for, or else fails."""

import os
import subprocess
from pathlib import Path

import pytest

from support import ROOT

REAL = Path(os.environ.get("CHART_JS", "/usr/share/javascript/chart.js/chart.min.js"))


@pytest.fixture
def embed(tmp_path):
    """Makes the object that holds the embedded files. Gives its bytes, if any, and the errors."""

    def embed(chart):
        target = tmp_path / "build/program/schema.o"
        command = ["make", target, f"BUILD={tmp_path}/build", f"CHART_JS={chart}", "CFLAGS="]
        environment = {"PATH": os.environ["PATH"]}
        done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
        assert (done.returncode == 0) == target.exists()
        return target.read_bytes() if target.exists() else None, done.stderr

    return embed


def test_any_path_and_file_name_give_the_same_embedded_name(embed, tmp_path):
    copy = tmp_path / "my charts.js"
    copy.write_bytes(REAL.read_bytes())
    built, _ = embed(os.path.relpath(copy, ROOT))
    assert b"\0chart.min.js\0" in built and b"Chart.js v" in built


WRONG = {
    "empty": lambda text: "",
    "another script": lambda text: "console.log(1);\n" * 20_000,
    "cut short": lambda text: text[:5000],
    "version 2": lambda text: text.replace("Chart.js v", "Chart.js v2."),
    "a module": lambda text: text.replace(".Chart", ".chart"),
}


@pytest.mark.parametrize("kind", WRONG)
def test_a_file_that_is_not_chart_js_fails_the_build(embed, tmp_path, kind):
    (tmp_path / "chart.min.js").write_text(WRONG[kind](REAL.read_text()))
    built, errors = embed(tmp_path / "chart.min.js")
    assert built is None and "Cannot embed Chart.js" in errors


@pytest.mark.parametrize("name", ["missing.js", "link.js", "."])
def test_a_path_that_leads_to_no_file_fails_the_build(embed, tmp_path, name):
    (tmp_path / "link.js").symlink_to("missing.js")
    built, errors = embed(tmp_path / name)
    assert built is None and "chart.js" in errors.lower()
