"""How installs of Tiberian Sun and Red Alert 2 are recognised, and which copy of a file wins."""

import itertools

import pytest

from support import mix

COUNTRIES = "[Countries]\n0=Farmers\n"
MAP = "[Basic]\nName=Meadow\n[MULE]\nCost=77\n"


def rules(cost=1):
    return f"[VehicleTypes]\n0=MULE\n[MULE]\nCost={cost}\nStrength=50\n"


def packed(cost=1, name="rules.ini"):
    return mix.archive({name: rules(cost)})


def cost(database):
    return database.value("SELECT cost FROM units")


def game(database):
    return database.value("SELECT game FROM installs")


def search_paths(folders):
    return f"[Paths]\nSearchPaths={folders}\n"


# ---- Search folders ----


@pytest.mark.parametrize(
    ("first", "second"), list(itertools.pairwise(["", "ini/", "Mix/", "MAPS/"]))
)
def test_the_game_folder_is_searched_first_and_then_ini_mix_and_maps(load, first, second):
    database = load({f"{first}Rules.ini": rules(1), f"{second}RULES.INI": rules(2)})
    assert database.rows("SELECT file, loaded FROM files ORDER BY loaded") == [
        (f"{second}RULES.INI", 0),
        (f"{first}Rules.ini", 1),
    ]


def test_a_loose_file_in_the_last_folder_beats_the_first_archive(load):
    assert cost(load({"Maps/rules.ini": rules(1), "patch.mix": packed(2)})) == 1


@pytest.mark.parametrize("name", ["tibsun.mix", "expand01.mix", "movies01.mix"])
def test_archives_are_found_by_the_same_search(load, name):
    assert cost(load({name: packed(1), f"INI/{name}": packed(2), f"MIX/{name}": packed(3)})) == 1
    assert cost(load({f"MIX/{name}": packed(1), f"Maps/{name}": packed(2)})) == 1


def test_the_search_does_not_descend(load):
    files = {"INI/Old/rules.ini": rules(2), "MIX/Old/patch.mix": packed(3), "tibsun.mix": packed(1)}
    database = load(files)
    assert cost(database) == 1
    assert database.diagnostics("file-not-read", "file") == [("INI/Old/rules.ini",)]


@pytest.mark.parametrize("settings", ["OPENTS.INI", "INI/OpenTS.ini", "MIX/opents.ini"])
@pytest.mark.parametrize("written", ["Mod/Data,Base", "mod\\data\\, base", ".\\Mod\\Data,,./Base"])
def test_written_search_paths_replace_the_usual_ones(load, settings, written):
    files = {"Mod/Data/rules.ini": rules(1), "Base/rules.ini": rules(2), "INI/rules.ini": rules(3)}
    assert cost(load({**files, settings: search_paths(written)})) == 1


def test_the_settings_in_the_game_folder_beat_those_below_it(load):
    settings = {"OPENTS.INI": search_paths("A"), "INI/OPENTS.INI": search_paths("B")}
    assert cost(load({**settings, "A/rules.ini": rules(1), "B/rules.ini": rules(2)})) == 1


def test_the_settings_must_be_loose(load):
    settings = search_paths("Data") + "[Files]\nRules=farm.ini\n"
    archive = mix.archive({"opents.ini": settings, "farm.ini": rules(2)})
    assert cost(load({"patch.mix": archive, "INI/rules.ini": rules(1)})) == 1


def test_the_settings_rename_the_rules_even_to_a_nameless_member(load):
    files = {"opents.ini": "[Files]\nRules=Farm.ini\n", "tibsun.mix": packed(1, "farm.ini")}
    database = load({**files, "rules.ini": rules(2)})
    assert database.rows("SELECT cost, file FROM units") == [(1, "Farm.ini")]


# ---- Mount order ----

ORDERS = {
    "tiberian sun": """patch pcache expand99 expand10 expand00 ecache99 ecache00 tibsun cache local
        conquer maps01 maps02 multi sounds01 sounds scores scores01 movies01 temperat sidec01""",
    "red alert 2": "language expand99 expand01 ra2 cache local ecache01 elocal01",
    "yuri's revenge": """langmd language expandmd99 expandmd01 ra2md ra2 cachemd cache localmd local
        ecache01 elocal01""",
}


@pytest.mark.parametrize("order", ORDERS)
def test_the_first_archive_in_the_mount_order_wins(sql, folder, order):
    names = [f"{stem.upper()}.MIX" for stem in ORDERS[order].split()]
    # Each archive holds a file of its own, and a copy of that of every archive before it.
    files = {
        name: mix.archive({f"{owner}.shp": "" for owner in names[: i + 1]})
        for i, name in enumerate(names)
    }
    found = sql.rows("SELECT file, origin FROM game_files(?)", str(folder(files)))
    assert found == [(mix.unnamed(f"{name}.shp"), name) for name in names]


@pytest.mark.parametrize("name", ["farm.mix", "expand1.mix", "expand100.mix"])
def test_an_archive_of_any_other_name_is_not_mounted(load, name):
    database = load({name: packed(2), "tibsun.mix": packed(1)})
    assert cost(database) == 1
    assert database.diagnostics("archive-not-mounted", "file") == [(name,)]


@pytest.mark.parametrize(("name", "wins"), [("ecache01.mix", True), ("expand01.mix", False)])
def test_a_cache_archive_may_be_nested_but_an_expansion_must_be_loose(load, name, wins):
    files = {"expand02.mix": mix.archive({name: packed(2)}), "tibsun.mix": packed(1)}
    assert cost(load(files)) == (2 if wins else 1)


def test_a_nested_archive_is_found_only_in_one_mounted_earlier(load):
    tibsun = mix.archive({"ecache01.mix": packed(2), "local.mix": packed(1)})
    assert cost(load({"tibsun.mix": tibsun})) == 1


def test_a_loose_archive_replaces_a_nested_one_whole(winners, folder):
    tibsun = mix.archive({"local.mix": mix.archive({"rules.ini": "old", "art.ini": "old"})})
    files = {"tibsun.mix": tibsun, "MIX/Local.mix": mix.archive({"rules.ini": "new"})}
    assert winners(folder(files)) == {"rules.ini": b"new"}


def test_a_retail_install_with_patch_and_expansion_loads_its_layers_and_maps(load):
    def sealed(files):
        return mix.archive(files, mix.ENCRYPTED, digest=True)

    local = sealed({"rules.ini": rules(1), "battle.ini": "[Dawn]\nScenario=Maps\\DAWN1.MAP\n"})
    database = load(
        {
            "SUN/TIBSUN.MIX": sealed({"local.mix": local}),
            "SUN/PATCH.MIX": sealed({"rules.ini": rules(2)}),
            "SUN/EXPAND01.MIX": sealed({"firestrm.ini": "[MULE]\nStrength=60\n"}),
            "SUN/MAPS01.MIX": sealed({"dawn1.map": MAP}),
            "SUN/MULTI.MIX": sealed({"missions.pkt": "[MultiMaps]\n1=LEA\n", "lea.map": MAP}),
            "SUN/SUN.INI": "[Video]\nScreenWidth=800\n",
            "Launcher/launcher.ini": "[Window]\nWidth=400\n",
        }
    )
    assert database.rows("SELECT cost, hit_points FROM units") == [(2, 60)]
    assert database.column("SELECT map FROM maps ORDER BY map") == ["DAWN1", "LEA"]
    hidden = database.rows("SELECT origin, loaded FROM files WHERE file = 'rules.ini' ORDER BY 2")
    assert hidden == [("local.mix", 0), ("PATCH.MIX", 1)]


# ---- Stacks ----


@pytest.mark.parametrize("mod", [{"INI/Rules.ini": rules(2)}, {"MIX/ecache05.mix": packed(2)}])
@pytest.mark.parametrize("base", [{"RULES.INI": rules(1)}, {"PATCH.MIX": packed(1)}])
def test_the_copy_in_a_later_source_wins_wherever_it_lies(load, base, mod):
    assert (cost(load(base, mod)), cost(load(mod, base))) == (2, 1)


def test_the_search_paths_of_a_mod_apply_to_its_base(load):
    base = {"tibsun.mix": packed(2), "Data/rules.ini": rules(1)}
    assert cost(load(base, {"opents.ini": search_paths("Data")})) == 1


def test_a_zipped_mod_in_a_wrapping_folder_stacks_like_a_folder(load, lone, zipped):
    mod = zipped({"Farm 2/INI/Rules.ini": rules(2), "__MACOSX/Farm 2/INI/._Rules.ini": "\0"})
    database = load({"RULES.INI": rules(1)}, lone("farm.zip", mod))
    assert database.rows("SELECT cost, file FROM units") == [(2, "INI/Rules.ini")]


# ---- Lone files and scenarios ----


@pytest.mark.parametrize("name", ["RULES.INI", "my farm.ini"])
def test_a_lone_ini_is_the_rules(load, lone, name):
    assert load(lone(name, rules())).rows("SELECT unit, file FROM units") == [("MULE", name)]


@pytest.mark.parametrize("name", ["rules.ini", "tweak.ini"])
def test_lone_inis_over_a_base_are_its_last_layers_in_order(load, lone, name):
    base = {"rules.ini": rules(1), "mplayer.ini": "[MULE]\nCost=2\n"}
    database = load(base, lone(name, "[MULE]\nCost=3\nSight=6\n"), lone(name, "[MULE]\nCost=4\n"))
    assert database.rows("SELECT hit_points, sight, cost FROM units") == [(50, 6, 4)]


def test_a_lone_map_is_placed_among_the_maps_and_changes_no_rules(load, lone):
    database = load({"rules.ini": rules(1)}, lone("lea.mpr", MAP))
    assert database.rows("SELECT map, name, file FROM maps") == [("lea", "Meadow", "Maps/lea.mpr")]
    assert cost(database) == 1


def test_a_maps_folder_with_groups_is_a_source_by_itself(load, folder):
    database = load(folder({"Maps/Duels/lea.map": MAP, "Maps/Teams/fen.map": MAP}) / "Maps")
    files = database.column("SELECT file FROM maps ORDER BY file")
    assert files == ["Maps/Duels/lea.map", "Maps/Teams/fen.map"]


@pytest.mark.parametrize("name", ["lea.mmx", "lea.yro"])
def test_a_map_archive_gives_the_map_of_its_own_name(load, name):
    database = load({name: mix.archive({"lea.map": MAP})})
    assert database.rows("SELECT map, name FROM maps") == [("lea", "Meadow")]


@pytest.mark.parametrize("name", ["lea.map", "options.ini", "rules.ini"])
def test_a_scenario_from_disk_applies_last(load, lone, name):
    database = load({"rules.ini": rules(1)}, options=["--scenario", lone(name, MAP)])
    assert database.rows("SELECT hit_points, cost FROM units") == [(50, 77)]


@pytest.mark.parametrize(
    ("scenario", "files"),
    [
        ("maps\\duels\\LEA.MAP", {"Maps/Duels/lea.map": MAP}),
        ("lea.map", {"Maps/lea.map": MAP}),
        ("lea.map", {"multi.mix": mix.archive({"lea.map": MAP}, named=True)}),
        ("lea.map", {"multi.mix": mix.archive({"lea.map": MAP})}),
    ],
    ids=["path", "bare name", "named member", "nameless member"],
)
def test_a_scenario_may_be_a_file_inside_the_game(load, scenario, files):
    assert cost(load({"rules.ini": rules(1), **files}, options=["--scenario", scenario])) == 77


def test_a_scenario_inside_the_game_may_be_given_by_its_place_on_disk(load, folder):
    base = folder({"rules.ini": rules(1), "Maps/Duels/lea.map": MAP})
    database = load(base, options=["--scenario", base / "Maps/Duels/lea.map"])
    assert (cost(database), database.column("SELECT map FROM maps")) == (77, ["lea"])


def test_a_scenario_that_is_nowhere_is_refused(refusal, lone):
    assert "fen.map" in refusal(lone("rules.ini", rules()), "--scenario", "fen.map")


# ---- Recognition ----


@pytest.mark.parametrize(
    ("expected", "files"),
    [
        ("ts", {"rules.ini": rules()}),
        ("ts", {"lea.map": MAP}),
        ("ts", {"rules.ini": rules(), "Notes/rulesmd.ini": rules(), "Editor/marblemd.mix": ""}),
        ("ra2", {"rules.ini": COUNTRIES + rules()}),
        ("ra2", {"farm.ini": COUNTRIES + rules()}),
        ("ra2", {"expand01.mix": mix.archive({"rules.ini": COUNTRIES + rules()})}),
        ("ra2", {"ra2.mix": mix.archive({"local.mix": packed()})}),
        ("yr", {"INI/RulesMD.ini": rules()}),
        ("yr", {"expandmd01.mix": packed(name="rulesmd.ini")}),
        ("yr", {"Maps/Duels/lea.yrm": MAP}),
    ],
)
def test_the_game_is_recognised_by_the_files_that_it_would_see(load, expected, files):
    assert game(load(files)) == expected


def test_red_alert_2_with_its_expansion_is_the_expansion_unless_told_otherwise(load):
    files = {
        "ra2.mix": mix.archive({"local.mix": packed(1)}),
        "ra2md.mix": mix.archive({"localmd.mix": packed(2, "rulesmd.ini")}),
    }
    databases = [load(files), load(files, options=["--game", "ra2"])]
    assert [(game(each), cost(each)) for each in databases] == [("yr", 2), ("ra2", 1)]


def test_files_of_two_engines_need_the_game_to_be_named(load, folder, refusal):
    mixed = folder({"rules.ini": rules(), "units/hen.fbi": "[UNITINFO]{UnitName=HEN;}"})
    assert "--game" in refusal(mixed)
    assert load(mixed, options=["--game", "ts"]).column("SELECT unit FROM units") == ["MULE"]


def test_a_stray_ini_does_not_make_another_game_ambiguous(load):
    assert game(load({"video.ini": "[A]\nB=1", "hen.fbi": "[UNITINFO]{UnitName=HEN;}"})) == "ta"


def test_a_collection_of_games_is_refused_with_its_folders(folder, refusal):
    message = refusal(folder({"Sun/MIX/tibsun.mix": packed(), "Alert/ra2.mix": packed()}))
    assert "Alert, Sun" in message
