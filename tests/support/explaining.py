"""Asks `rtsql explain` about many lines."""

from support import run


def unexplained(db, install, places):
    """Those of the winning (file, line) places that `explain` does not show for their key."""
    rows = db.rows(
        """SELECT file, line, kind || ':' || id, key FROM definitions
           WHERE install = ? AND outcome = 'won'""",
        install,
    )
    questions = {(file, line): question for file, line, *question in rows if (file, line) in places}
    assert len(questions) > len(places) / 2  # the rest are in lists, which are summarised
    return [
        (file, line, question)
        for (file, line), question in questions.items()
        if f" {file}:{line} " not in run("explain", db.path, *question, "--install", install).stdout
    ]
