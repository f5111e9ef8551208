"""Characters that cannot be seen are reported where they change what a game reads."""

import pytest

from support import gem, ta, ts

CODE = "invisible-character"
NAMES = {
    "\u00a0": "a no-break space",
    "\u00ad": "a soft hyphen",
    "\u2009": "a thin space",
    "\u200b": "a zero-width space",
    "\u200e": "a mark of writing direction",
    "\u202f": "a narrow no-break space",
    "\u3000": "an ideographic space",
    "\ufeff": "a byte-order mark",
    "\x01": "a control character",
    "\x1a": "a DOS end-of-file mark",
    "\x7f": "a control character",
}
# The character goes in place of the @, which is always on line 2.
PLACES = {
    "tdf key": "[Mule]{\n@legs=4;}",
    "tdf section": "\n[Mu@le]{legs=4;}",
    "tdf number": "[Mule]{\nlegs=1@000;}",
    "tdf reference": "[Mule]{\nObjectName=mule@;}",
    "tdf later line of a value": "[Mule]{YardMap=oo\noo@oo;}",
    "ini key": "[Mule]\nLe@gs=4",
    "ini section": "\n[Mu@le]\nLegs=4",
    "ini number": "[Mule]\nLegs=1@000",
    "ini list": "[Mule]\nOwner=Farm,@Mill",
    "sdl block": "{mule\n{legs@4}}",
    "sdl quoted block": '{mule\n{"le@gs" 4}}',
    "sdl number": "{mule {legs\n1@000}}",
    "sdl tags": '{mule\n{tags "farm@beast slow"}}',
    "sdl macro": '\n(define "le@gs" 4)',
    "sdl unused body": '(define "legs"\n{legs@4})',
    "sdl argument": '(define "m") ("m"\n@legs(4))',
    "sdl mode": '\n(mod "mp@" {legs 4})',
}


def saved_forms(text):
    """As TEXT, as UTF-8 and, if it can be, as Windows-1252."""
    return [text, text.encode()] + ([text.encode("cp1252")] if max(text) <= "\xff" else [])


@pytest.fixture
def found(sql):
    def found(family, doc, columns="line"):
        return sql.rows(f"SELECT {columns} FROM {family}_errors(?) WHERE code = ?", doc, CODE)

    return found


@pytest.mark.parametrize("place", PLACES)
def test_each_is_reported_at_its_line_by_code_and_name(found, place):
    for character, name in NAMES.items():
        text = PLACES[place].replace("@", character)
        for doc in saved_forms(text):
            ((severity, line, message),) = found(place[:3], doc, "severity, line, message")
            assert (severity, line) == ("warning", 2)
            assert message.endswith(f"(<U+{ord(character):04X}> is {name})")
            assert character not in message


@pytest.mark.parametrize("offset", range(70))
def test_a_control_byte_is_found_anywhere_in_ascii_text(found, offset):
    assert found("tdf", " " * offset + "a\x7fb=1;" + " " * 40) == [(1,)]


def test_the_value_stays_what_the_game_reads(sql):
    query = "SELECT tdf_int(?1, 'hay'), tdf_value(?1, 'legs'), tdf_value(?1, char(160) || 'legs')"
    assert sql.rows(query, b"hay=1\xa0000;\xa0legs=4;") == [(1, None, "4")]


@pytest.mark.parametrize(
    ("family", "text"),
    [
        ("tdf", "[Mule]{Name=Old@Mule; FrenchDescription=Hue@; French=Hue@; Line2=a@b;}"),
        ("tdf", "[Mule]{motto=Slow but@sure; cry=hee@haw haw!; nom=Bête@noire;}"),
        ("tdf", "// a@b\n[Mule]{/* c@d */ legs=4;}"),
        ("ini", "; a@b\n[Mule]\nName=Old@Mule\nLegs=4 ; c@d\n[Briefing]\n1=go@on"),
        ("sdl", '; a@b\n{mule {name "Old@Mule"} {desc "a@b"} {##legs@4 {toes@1}}}'),
        ("sdl", '(define "m" {text "%text"}) ("m" text(Old@Mule))'),
    ],
)
def test_prose_comments_and_disabled_blocks_are_left_alone(found, family, text):
    for encoding in ("utf-8", "cp1252"):
        assert found(family, text.replace("@", "\u00a0").encode(encoding)) == []


def test_checking_goes_on_after_prose_and_after_a_disabled_block(found):
    assert found("sdl", '{name "a"}{##b {c}}\n{legs "4\u00a0"}') == [(2,)]


@pytest.mark.parametrize("doc", ["[là]{РЭ=1;}".encode(), "[a]{\tb\t=\t1\t;\r\n}"])
def test_bytes_inside_a_visible_character_and_plain_blanks_do_not_count(found, doc):
    assert found("tdf", doc) == []


@pytest.mark.parametrize(
    ("family", "doc", "code", "quoted"),
    [
        ("ini", b"[a]\n\xa0[b]\nk=1", "line-ignored", "'<U+00A0>[b]'"),
        ("ini", "[a]\nk=1\n\ufeff[b]", "line-ignored", "'<U+FEFF>[b]'"),
        ("tdf", b"[a]{}\r\n\x1a", "syntax-error", "'<U+001A>'"),
        ("sdl", '(include\u3000"a")', "syntax-error", "'(include<U+3000>'"),
    ],
)
def test_other_messages_show_them_too(sql, family, doc, code, quoted):
    assert quoted in sql.value(f"SELECT message FROM {family}_errors(?) WHERE code = ?", doc, code)


def test_an_import_shows_one_in_a_misread_number(load):
    database = load(ta.unit("OX", MaxDamage="1\u00a0000"))
    ((message,),) = database.diagnostics("number-misread", "message")
    assert "MaxDamage=1<U+00A0>000 as 1" in message


def test_a_name_that_other_files_refer_to_is_no_prose(load):
    classes = {"gamedata/moveinfo.tdf": "[CLASS0]{\nName=HOOF\u00a0;}"}
    database = load(ta.unit("OX", Name="Old\u00a0Ox") | classes)
    assert database.diagnostics(CODE) == [("gamedata/moveinfo.tdf", 2)]


def test_one_in_an_included_file_is_reported_there_once(load):
    shared = {"resource/set/shared.inc": "\n\n{mass\u00a04}".encode()}
    include = '(include "/set/shared.inc")'
    database = load(gem.gun("bow", include) | gem.gun("sling", include) | shared)
    ((file, line, message),) = database.diagnostics(CODE, "file, line, message")
    assert (file, line) == ("set/shared.inc", 3)
    assert "times" not in message


def test_the_chosen_encoding_decides_what_is_invisible(load):
    def lines(key, encoding):
        (path,) = ts.rules("")
        text = f"[VehicleTypes]\n0=CART\n[CART]\n{key}=5\n".encode(encoding)
        return load({path: text}, options=["--encoding", encoding]).diagnostics(CODE, "line")

    assert lines("\u3000Cost", "gbk") == [(4,)]
    assert lines("\u0430Cost", "cp866") == []  # a Cyrillic letter, whose byte is 0xA0
