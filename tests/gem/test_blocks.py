"""Every block is a property, under its path."""

import pytest

from support.gem import army, block, breed, copy, entry, file, gun, mount, places, roster, vehicle


def written(db, name):
    sql = "SELECT key, value FROM properties WHERE id = ? AND written IS NOT NULL"
    return dict(db.rows(sql, name))


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (gun("pike", "{gleam {hue 7}}"), "pike"),
        (breed("scout", gleam="{hue 7}"), "scout"),
        (vehicle("boar", "{gleam {hue 7}}"), "boar"),
        (roster(entry("boar", "{gleam {hue 7}}")), "common/boar"),
        (file("set/side/oak.set", "{side {gleam {hue 7}}}"), "oak"),
        (file("map/multi/glade/map.info", "{game {gleam {hue 7}}}"), "glade"),
        (file("set/difficulty/calm.dl", "{gleam {hue 7}}"), "set/difficulty/calm.dl"),
        (file("entity/works/hut.def", "{entity {gleam {hue 7}}}"), "entity/works/hut.def"),
    ],
)
def test_an_unknown_block_is_text_in_every_kind(load, files, name):
    sql = "SELECT value, known, number FROM properties WHERE id = ? AND key = 'gleam/hue'"
    assert load(files).rows(sql, name) == [("7", 0, 7)]


def test_an_unknown_block_comes_through_from_includes_and_macros(load):
    files = gun("pike", '(include "/set/hum.inc")', '("hum" args 4)') | copy("wren", "pike")
    files |= file("set/hum.inc", '{tone low} (define "hum" {hum %0})')
    assert written(load(files), "wren") == {"from": "pike", "tone": "low", "hum": "4"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{glow 3 {hue 7}}", {"glow": "3", "glow/hue": "7"}),
        ('{chassis "track" {grip 2}}', {"chassis": "track", "chassis/grip": "2"}),
        ('{lamp "fore" {hue 7}} {lamp "aft" {hue 8}}', {"lamp=fore/hue": "7", "lamp=aft/hue": "8"}),
        ('{lamp "fore" {hue 7}} {lamp "fore" {hue 8}}', {"lamp=fore/hue": "8"}),
        ('{lamp "a/b" 2 {hue 7}}', {"lamp=a\\/b": '"a/b" 2', "lamp=a\\/b/hue": "7"}),
        ('{extender "horn"} {extender "bell"}', {"extender=horn": "horn", "extender=bell": "bell"}),
        ("{fade {0 1} {9 2 3}} {fade {5 5} {6 7 8}}", {"fade": "5 5, 6 7 8"}),
        ("{fade soft {0 1}}", {"fade=soft": "0 1"}),
        ("{fade 2 {0 1}}", {"fade": "2", "fade/rows": "0 1"}),
        ("{sight far {if human 4}}", {"sight": "far", "sight/if=human": "human 4"}),
        ("{mass 3 4}", {"mass": 3, "mass/more": "4"}),
        ("{mass 3 4} {mass 5}", {"mass": 5}),
    ],
)
def test_the_keys_of_a_vehicles_blocks(load, text, expected):
    assert written(load(vehicle("boar", text)), "boar") == expected


def test_the_values_of_the_outer_block_are_kept(load):
    db = load(file("entity/-vehicle/boar/boar.def", "{entity actor {mass 1}}"))
    assert written(db, "boar") == {"outer_block": "actor", "mass": 1}


def test_items_of_an_inventory_are_all_kept_and_a_neighbour_moves_none(load):
    before = written(load(breed("scout", "rope", "pike", "rope")), "scout")
    assert list(map(str.lower, sorted(before))) == [
        f"inventory/item={name}" for name in ("pike", "rope", "rope#2")
    ]
    after = written(load(breed("scout", "lamp", "rope", "pike", "rope")), "scout")
    assert after == before | {"inventory/item=lamp": "lamp"}


def test_a_known_key_takes_the_dictionarys_spelling(load):
    db = load(vehicle("boar", '{VOLUME "Hull" {THICKNESS 9}}'))
    assert written(db, "boar") == {"volume=Hull/thickness": 9}


def test_settings_keep_every_repeat_and_the_last_has_the_plain_key(load):
    text = "{game {step 1} {step 2} {step 3} {flag red} {flag blue} {level {n 1}} {level {n 2}}}"
    assert written(load(file("set/duel.set", text)), "set/duel.set") == {
        "game/step#1": "1",
        "game/step#2": "2",
        "game/step": "3",
        "game/flag=red": "red",
        "game/flag": "blue",
        "game/level/n": "1",
        "game/level#2/n": "2",
    }


@pytest.mark.parametrize(
    "path", ["interface/menu.set", "set/environment/dawn.set", "map/raid/0.mi"]
)
def test_bulk_is_a_summary_that_changes_with_its_blocks_and_not_its_comments(load, path):
    def summary(text):
        db = load(army("oak") | file(path, text), options=["--all"])
        return db.property("settings", path, "blocks")

    first = summary("{a {b 1} {c 2}}")
    assert first.startswith("3 blocks, ")
    assert summary("{a {b 1} ; so\n {c 2}}") == first
    assert first not in [summary("{a {b 1} {c 3}}"), summary("{a {b 1 {c 2}}}")]


def test_a_modes_info_has_keys_of_its_own_beside_the_maps(load):
    db = load(
        file("map/multi/glade/map.info", "{game {maxPlayers 4}}")
        | file("map/multi/glade/duel.info", "{game {maxPlayers 2}}")
    )
    assert written(db, "glade") == {"maxPlayers": 4, "duel.info/maxPlayers": 2}


def test_a_misspelt_key_is_reported(load):
    files = gun("pike", rechargTime=3)
    assert load(files).diagnostics("key-misspelt") == places(files, "rechargTime")


# ---- Spans ----


def at_span(db, name, key, outcome="won"):
    sql = """SELECT substr(CAST(f.data AS BLOB), d.start + 1, d.size)
             FROM definitions d JOIN files f USING (install, file)
             WHERE id = ? AND key = ? AND outcome = ?"""
    return db.value(sql, name, key, outcome)


@pytest.mark.parametrize(
    ("text", "span"),
    [
        ("{hum 12}", b"12"),
        ('{hum   "two words" }', b"two words"),
        ('{"hum"\t\t\t\t"a"\t 2}', b'"a"\t 2'),
        ("{hum 1 ; low\n 2}", b"1 ; low\n 2"),
        ("{hum 3 {fade 1}}", b"3"),
        ('{hum "żółw"}', "żółw".encode()),
        ('(mod "mp" {hum 5})', b"5"),
        ("{hum}", None),
        ("{hum (+ 1 2)}", None),
        ("{hum 1 {fade 1} 2}", None),
        ('(define "m" {hum 7}) ("m")', None),
        ('(define "m" 7) {hum ("m")}', None),
        ('(define "m" 7) {hum 1 ("m") 2}', None),
    ],
)
@pytest.mark.parametrize("home", ["root", "include", "supplement"])
def test_a_span_is_the_values_in_whichever_file_has_the_block(load, text, span, home):
    files = vehicle("boar", text)
    if home == "include":
        files = vehicle("boar", '(include "/set/a.inc")') | file("set/a.inc", f"\ufeff{text}")
    if home == "supplement":
        patch = file("entity/-vehicle/tank/boar/boar+.def", block("game_entity", text))
        files = vehicle("boar") | patch
    files = {path: text.encode() for path, text in files.items()}
    assert at_span(load(files), "boar", "hum") == span


def test_inherited_and_losing_lines_have_spans(load):
    db = load(gun("pike", mass=11, calibre=22) | copy("wren", "pike", mass=33))
    assert at_span(db, "wren", "calibre") == b"22"
    assert at_span(db, "wren", "mass", "overridden") == b"11"
    assert at_span(db, "wren", "from") == b"pike"


# ---- Links ----


def links(db, name):
    sql = "SELECT key, target_kind, target, resolved FROM links WHERE id = ? ORDER BY 1, 3"
    return db.rows(sql, name)


PIKE = gun("pike.long")


def test_from_links_to_the_item_that_its_tags_find(load):
    db = load(PIKE | copy("wren", "long pike") | copy("lark", "heron"))
    assert links(db, "wren") == [("from", "weapon", "pike.long", 1)]
    assert links(db, "lark") == [("from", "item", "heron", 0)]
    assert len(db.diagnostics("base-missing")) == 1


def test_inventories_and_mounts_link_by_tags(load):
    stock = '{extender "inventory" {box {item "pike" 2}}}'
    boar = vehicle("boar", mount("bow", "long"), mount("stern", "heron"), stock)
    db = load(PIKE | breed("scout", "pike", "rope") | boar)
    assert links(db, "scout") == [
        ("inventory/item=pike", "item", "pike.long", 1),
        ("inventory/item=rope", "item", "rope", 0),
    ]
    assert links(db, "boar") == [
        ("extender=inventory/box/item=pike", "item", "pike.long", 1),
        ("weaponry/place=bow/weapon", "weapon", "pike.long", 1),
        ("weaponry/place=stern/weapon", "weapon", "heron", 0),
    ]
    assert db.column("SELECT code FROM diagnostics") == ["unknown-weapon"]


@pytest.mark.parametrize("items", [{}, copy("wren", "pattern gun")])
def test_without_the_games_items_an_empty_mount_is_unknown_and_no_fault(load, items):
    db = load(items | vehicle("boar", mount("bow", "heron")))
    assert links(db, "boar") == [("weaponry/place=bow/weapon", "weapon", "heron", None)]
    assert db.diagnostics("unknown-weapon") == []


def test_an_entry_links_to_its_members_and_a_missing_breed_is_reported(load):
    content = '"* ( mp/scout:2 mp/ghost ) heron mp/scout"'
    files = breed("mp/scout") | vehicle("boar")
    files |= roster(entry("boar", content=content), entry("mp/scout", "{breed}"))
    db = load(files)
    assert [row[2:] for row in links(db, "common/boar")] == [
        ("boar", 1),
        ("heron", None),
        ("mp/ghost", 0),
        ("mp/scout", 1),
    ]
    assert links(db, "common/mp/scout") == [("content", "member", "mp/scout", 1)]
    assert db.diagnostics("unknown-breed") == places(files, "ghost")


def test_without_any_breed_none_is_missing(load):
    db = load(roster(entry("patrol", content='"mp/ghost"')))
    assert links(db, "common/patrol") == [("content", "member", "mp/ghost", None)]
    assert db.diagnostics("unknown-breed") == []


# ---- Checks and engines ----


def test_a_unit_in_a_menu_and_in_no_army_gets_a_note(load):
    entries = [
        entry("boar", button="cars"),
        entry("mule", button="carts", tags="oak"),
        entry("hen"),
    ]
    files = army("oak") | roster(*entries)
    assert load(files).diagnostics("unit-unbuildable") == places(files, "boar")


@pytest.mark.parametrize(("players", "count"), [(2, 0), (3, 1)])
def test_a_map_needs_a_start_for_each_player(load, players, count):
    spawn = '{Entity "p" {Position 1 2} {Extender "map_point" {visor SpawnPoint}}}'
    files = file("map/multi/glade/map.info", block("game", maxPlayers=players))
    files |= file("map/multi/glade/duel.mi", block("mission", spawn, spawn))
    assert len(load(files).diagnostics("map-too-few-starts")) == count


@pytest.mark.parametrize(
    ("files", "engine"),
    [
        (PIKE, "as2"),
        (PIKE | file("map/global/a.txt"), "as2"),
        (PIKE | {"localizations/default/a.pot": ""}, "goh"),
        (roster(entry("patrol", squad_cost_factor=1)), "goh"),
        ({"scene/set/stuff/pike": "{weapon_bullet}"}, "mow2"),
        ({"packages/main/global/set/side/oak.set": "{side}"}, "mow2"),
    ],
)
def test_the_engine_goes_by_the_evidence(load, files, engine):
    db = load(files)
    assert db.value("SELECT engines FROM installs") == f'["{engine}"]'
    assert len(db.diagnostics("engine-chosen")) == (engine != "as2")
