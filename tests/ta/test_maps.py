"""Maps: their settings, their schemas, the choice among those, and what they place."""

import pytest

from support.ta import gamedata, ota, places, schema, section, special, starts, values

DUEL = schema(0, "Network 1", starts(2))
SCHEMAS = "SELECT schema, type FROM schemas ORDER BY schema"
STARTS = "SELECT slot, x FROM start_positions ORDER BY slot"
METEORS = ["MeteorWeapon", "MeteorRadius", "MeteorDensity", "MeteorDuration", "MeteorInterval"]


def with_specials(*entries):
    return ota(schema(0, "Network 1", section("specials", *entries)))


@pytest.fixture
def choices(load):
    """Takes each schema's (type, start count). Returns {players or difficulty: schema}."""

    def choices(*layout):
        db = load(ota(*(schema(n, kind, starts(count)) for n, (kind, count) in enumerate(layout))))
        return dict(db.rows("SELECT coalesce(players, difficulty), schema FROM schema_choices"))

    return choices


def test_a_map_is_known_by_its_file_name(load):
    db = load(ota(DUEL, missionname="Cold Inlet", missiondescription="Narrow."))
    assert db.rows("SELECT map, name, description, file, line FROM maps") == [
        ("Fjord", "Cold Inlet", "Narrow.", "maps/Fjord.ota", 1)
    ]


def test_a_file_without_a_global_header_is_no_map(load):
    db = load(ota(DUEL) | {"maps/Stub.ota": DUEL})
    assert db.column("SELECT map FROM maps") == ["Fjord"]
    assert db.diagnostics("missing-map-header") == [("maps/Stub.ota", 1)]


def test_an_absent_description_and_unit_limit_have_defaults(load):
    db = load(ota(DUEL))
    assert db.value("SELECT description FROM maps") == "No description available"
    assert values(db, "map", "Fjord", "maxunits", "gravity") == [200, 0]


def test_an_empty_description_and_unit_limit_do_not(load):
    db = load(ota(DUEL, missiondescription="", maxunits=""))
    assert values(db, "map", "Fjord", "missiondescription", "maxunits") == ["", 0]


def test_a_description_in_utf_8_shows_as_windows_1252(load):
    ((path, text),) = ota(DUEL, missiondescription="Café").items()
    assert load({path: text.encode()}).value("SELECT description FROM maps") == "CafÃ©"


@pytest.mark.parametrize("text", ["3, 5,7", "3-9", "Lots", "6"])
def test_numplayers_is_only_text_for_the_lobby(load, text):
    db = load(ota(DUEL, numplayers=text))
    assert db.value("SELECT players FROM maps") == text
    assert db.column("SELECT players FROM schema_choices ORDER BY 1") == list(range(1, 11))


def test_killmul_and_tidal_strength_are_fractions(load):
    db = load(ota(DUEL, killmul=1.75, tidalstrength=12.5, gravity=90.5))
    assert values(db, "map", "Fjord", "killmul", "tidalstrength", "gravity") == [1.75, 12.5, 90]


def test_negative_wind_gravity_and_tide_mean_the_usual_ones(load):
    usual = {"minwindspeed": 100, "maxwindspeed": 2000, "gravity": 112, "tidalstrength": 0.5}
    db = load(ota(DUEL, **dict.fromkeys(usual, -3)))
    assert values(db, "map", "Fjord", *usual) == list(usual.values())


def test_schemas_are_found_by_name_in_any_case_and_order(load):
    db = load(ota(section("SCHEMA 1", Type="Hard"), section("schema 0", Type="Easy")))
    assert db.rows(SCHEMAS) == [(0, "Easy"), (1, "Hard")]


@pytest.mark.parametrize(
    "title",
    ["Schema1", "Schema 001", "Schema  1", "Schema 2", "schema 0"],
    ids=["no space", "leading zeros", "two spaces", "after a gap", "a second of one name"],
)
def test_only_the_first_schema_of_each_plain_number_up_to_a_gap_is_read(load, title):
    files = ota(DUEL, section(title, Type="Easy"))
    db = load(files)
    assert db.rows(SCHEMAS) == [(0, "Network 1")]
    assert db.diagnostics("schema-not-read") == places(files, f"[{title}]")


@pytest.mark.parametrize("count", [1, 7])
def test_schemacount_is_ignored(load, count):
    db = load(ota(DUEL, schema(1, "Easy"), SCHEMACOUNT=count))
    assert db.rows(SCHEMAS) == [(0, "Network 1"), (1, "Easy")]


def test_only_network_1_to_4_in_any_case_qualify_for_multiplayer(choices):
    chosen = choices(("Network 5", 3), ("nEtWoRk 4", 2), ("Network1", 4), ("Easy", 5))
    assert {chosen[players] for players in range(1, 11)} == {1}


def test_a_schema_of_an_unknown_type_is_flagged(load):
    files = ota(DUEL, schema(1, "Network 0", starts(2)))
    assert load(files).diagnostics("schema-type") == places(files, "[Schema 1]")


def test_a_network_schema_needs_a_start_position(load):
    files = ota(schema(0, "Network 1"))
    db = load(files)
    assert db.rows("SELECT * FROM schema_choices") == []
    assert db.diagnostics("schema-without-starts") == places(files, "[Schema 0]")
    assert db.diagnostics("map-unplayable") == places(files, "[GlobalHeader]")


def test_players_get_the_schema_with_exactly_their_number_or_else_the_largest(choices):
    chosen = choices(("Network 1", 3), ("Network 2", 8), ("Network 3", 5))
    assert chosen == dict.fromkeys(range(1, 11), 1) | {3: 0, 5: 2}


def test_of_several_exact_fits_the_last_wins_by_type_and_then_by_number(choices):
    assert choices(("Network 2", 4), ("Network 2", 4), ("Network 1", 4))[4] == 1


def test_of_several_largest_the_first_wins_by_type_and_then_by_number(choices):
    assert choices(("Network 3", 4), ("Network 2", 4), ("Network 2", 4))[9] == 1


@pytest.mark.parametrize(
    ("types", "easy", "medium", "hard"),
    [
        (["hard", "EASY", "Medium", "Easy"], 1, 2, 0),
        (["Hard", "Easy"], 1, 1, 0),
        (["Hard", "Medium"], 1, 1, 0),
        (["Easy", "Medium"], 0, 1, 1),
        (["Hard"], 0, 0, 0),
        (["Easy"], 0, 0, 0),
    ],
)
def test_a_mission_takes_the_first_schema_of_its_difficulty_or_the_nearest(
    choices, types, easy, medium, hard
):
    assert choices(*((kind, 0) for kind in types)) == {"Easy": easy, "Medium": medium, "Hard": hard}


def test_start_positions_are_the_specials_that_begin_with_startpos_in_any_case(load):
    db = load(
        with_specials(
            special("STARTPOS2", "anything", XPos=20),
            special("Beacon1", XPos=99),
            special("MyStartPos3", XPos=99),
            section("StartPos4", XPos=99),
            special("startpos1b", XPos=10),
        )
    )
    assert db.rows(STARTS) == [(0, 10), (1, 20)]
    assert db.value("SELECT start_count FROM schemas") == 2


@pytest.mark.parametrize(("number", "slot"), [(0, 0), (1, 0), (7, 6), (10, 9)])
def test_a_start_number_is_its_slot_plus_one_and_zero_is_the_first_slot_too(load, number, slot):
    assert load(with_specials(special(f"StartPos{number}"))).rows(STARTS) == [(slot, 0)]


def test_starts_without_a_number_have_a_count_of_their_own(load):
    names = ["StartPos8", "StartPos", "StartPos6", "StartPos 9", "StartPosNorth"]
    db = load(with_specials(*(special(name, XPos=n) for n, name in enumerate(names))))
    assert db.rows(STARTS) == [(0, 1), (1, 3), (2, 4), (5, 2), (7, 0)]


def test_of_starts_that_share_a_slot_the_first_is_used_but_all_are_counted(load):
    files = with_specials(special("StartPos1", XPos=10), special("StartPos0", "twin", XPos=20))
    db = load(files)
    assert db.rows(STARTS) == [(0, 10)]
    assert db.value("SELECT start_count FROM schemas") == 2
    assert db.diagnostics("start-repeated") == places(files, "[twin]")


def test_start_coordinates_are_limited_to_16_bits(load):
    files = with_specials(special("StartPos1", XPos=33000, ZPos=66000))
    db = load(files)
    assert db.rows("SELECT x, z FROM start_positions") == [(33000 - 65536, 66000 - 65536)]
    assert sorted(db.diagnostics("number-overflow")) == places(files, "XPos=", "ZPos=")


@pytest.mark.parametrize(
    "fault", [{"XPos": None}, {"ZPos": None}, {"XPos": -4}, {"Featurename": None}], ids=str
)
def test_a_placed_feature_needs_a_name_and_both_coordinates_even_at_zero(load, fault):
    keys = {"Featurename": "Fern", "XPos": 0, "ZPos": 0}
    placed = section("features", section("faulty", **keys | fault), section("sound", **keys))
    files = ota(schema(0, "Easy", placed))
    db = load(files)
    assert db.rows("SELECT feature, x, z, file, line FROM ta_placed_features") == [
        ("Fern", 0, 0, *places(files, "[sound]")[0])
    ]
    assert db.diagnostics("feature-not-placed") == places(files, "[faulty]")


def test_placed_features_with_one_section_name_are_all_placed(load):
    entries = [section("feature0", Featurename="Fern", XPos=x, ZPos=1) for x in (5, 6)]
    db = load(ota(schema(0, "Easy", section("features", *entries))))
    assert db.column("SELECT x FROM ta_placed_features ORDER BY position") == [5, 6]


@pytest.mark.parametrize(("written", "used"), [(None, "default"), ("", "default"), ("Shy", "Shy")])
def test_an_empty_ai_profile_means_default(load, written, used):
    db = load(ota(schema(0, "Easy", aiprofile=written)))
    assert db.property("schema", "Fjord/0", "aiprofile") == used


@pytest.mark.parametrize(
    ("written", "used"),
    [
        pytest.param(["HAIL", 1, 2, 3, 4], ["HAIL", 1, 2, 3, 4], id="complete"),
        pytest.param(["HAIL", 1, 2, 0, 4], ["ROCK", 250, 0.5, 8, 70], id="one is 0"),
        pytest.param(["", 1, 2, 0, 4], ["", 1, 2, 0, 4], id="turned off"),
    ],
)
def test_if_a_meteor_number_is_zero_all_five_keys_come_from_the_meteor_file(load, written, used):
    usual = dict(zip(METEORS, ["ROCK", 250, 0.5, 8, 70], strict=True))
    own = dict(zip(METEORS, written, strict=True))
    db = load(ota(schema(0, "Easy", **own)) | gamedata("meteor", section("Default", **usual)))
    assert values(db, "schema", "Fjord/0", *METEORS) == used
