"""Real files reach rules that the samples do not."""

from formats.rules_version import derive, recorded


def test_the_version_is_raised_whenever_the_derived_rows_change(corpus, tmp_path):
    version, found = derive(tmp_path, corpus)
    recorded_version, recorded_digest = recorded("corpus")
    assert (version, found) == (recorded_version, recorded_digest), "see formats/rules_version.py"
