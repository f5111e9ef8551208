"""How installs of the Gem RTS games are recognised, and which copy of a file wins."""

import itertools
import zipfile
import zlib

import pytest

from support import run

FILE = "set/barn.set"
HAY = b"{hay 1}"


@pytest.fixture
def resources(winners, folder):
    """The winning files under set/ of stacked sources, each a {path: content}, as text."""
    return lambda *sources: {
        path: data.decode()
        for path, data in winners(*map(folder, sources)).items()
        if path.startswith("set/")
    }


@pytest.fixture
def placed(zipped):
    """FILE with the name of its place as content, below a folder or inside an archive."""
    return lambda place: (
        {place: zipped({FILE: place})}
        if place.endswith((".pak", ".pat"))
        else {place + FILE: place}
    )


# ---- Layouts ----


@pytest.mark.parametrize(
    "place",
    [
        *["", "resource/", "global/", "scene/", "packages/main/scene/", "My Mod/resource/"],
        *["resource.pak", "resource/gamelogic.pak", "gamelogic.pak", "global/backend.pak"],
    ],
)
def test_each_layout_is_recognised_and_mounted_at_the_root(load, placed, place):
    database = load(placed(place))
    assert database.value("SELECT game FROM installs") == "gem"
    assert database.rows("SELECT file, loaded FROM files") == [(FILE, 1)]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        *itertools.pairwise(["resource.pak", "resource/a.pak", "resource/B.pak", "resource/"]),
        ("resource/", "resource/texture.pak"),
        ("resource/", "1.pat"),
        ("resource/", "as64/core/resource/"),
        ("resource/", "packages/main/global/"),
        ("packages/main/global/", "packages/main/scene/"),
        ("global/", "scene/"),
    ],
)
def test_the_order_of_mounting_within_a_source(resources, placed, earlier, later):
    assert resources(placed(later) | placed(earlier)) == {FILE: later}


def test_a_later_source_beats_every_part_of_an_earlier_one(resources, placed):
    base = placed("resource/") | placed("1.pat")
    assert resources(base, placed("resource.pak")) == {FILE: "resource.pak"}


def test_a_replaced_copy_is_kept_but_not_loaded_and_case_does_not_matter(load):
    database = load({FILE: "{hay 1}"}, {"resource/SET/Barn.set": "{hay 2}"})
    assert database.column("SELECT loaded FROM files ORDER BY loaded") == [0, 1]
    assert database.column("SELECT value FROM keys") == ["2"]


def test_an_installed_mod_is_not_active(load):
    database = load({f"resource/{FILE}": "{hay 1}", f"mods/wet/resource/{FILE}": "{hay 2}"})
    assert database.column("SELECT value FROM keys") == ["1"]
    assert database.diagnostics("package-not-mounted", "file") == [("mods",)]


def test_a_folder_of_several_mods_is_refused_with_their_names(folder, refusal):
    source = folder({f"{name}/mod.info": "{mod}" for name in ("dry", "wet")})
    assert "dry, wet" in refusal(source)


def test_a_zip_of_a_mod_can_hold_archives(winners, lone, zipped):
    source = lone("mod.zip", zipped({"Wet/resource/a.pak": zipped({FILE: HAY})}))
    assert winners(source) == {FILE: HAY}


def test_files_that_are_not_sdl_are_not_parsed(load):
    others = ["set/curves/a.bzc", "set/a.txt", "shader/a.inc", "map/multi/ranked.info"]
    database = load({f"resource/{path}": HAY for path in [FILE, *others]})
    assert database.column("SELECT file FROM keys") == [FILE]


# ---- Lone files ----


@pytest.mark.parametrize(
    ("name", "content", "home"),
    [
        ("fair.set", "{units {ox}}", "set/multiplayer/units"),
        ("red.set", "{army {id 1}}", "set/multiplayer/armies"),
        ("hand.set", "{breed {skin a}}", "set/breed"),
        ("fork.weapon", '{from "pattern tool"}', "set/stuff"),
        ("cart.def", "{game_entity}", "entity/-vehicle"),
        ("meadow.mi", "{mission}", "map/multi/meadow"),
        ("barn.set", "{barn}", "set"),
    ],
)
def test_a_lone_file_is_placed_by_extension_and_content(winners, lone, name, content, home):
    assert list(winners(lone(name, content))) == [f"{home}/{name}"]


def test_the_files_of_a_flat_folder_can_include_one_another(load):
    database = load({"a.inc": "{ox {cost 5}}", "fair.set": '{units (include "a.inc")}'})
    assert database.rows("SELECT unit, cost FROM units") == [("ox", 5)]


def test_the_set_folder_itself_is_a_source(winners, folder):
    source = folder({FILE: HAY, "set/stuff/fork": HAY})
    assert sorted(winners(source / "set")) == [FILE, "set/stuff/fork"]


@pytest.mark.parametrize("name", ["gamelogic.pak", "3.pat"])
def test_an_archive_is_a_source(winners, lone, zipped, name):
    assert winners(lone(name, zipped({FILE: HAY}))) == {FILE: HAY}


# ---- .pak ----


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_an_entrys_path_is_the_archives_folder_and_its_own_name(winners, folder, zipped, method):
    pak = zipped({"-cart/": "", "-cart/wain.def": HAY}, method)
    assert winners(folder({"resource/entity/e1.pak": pak})) == {"entity/-cart/wain.def": HAY}


def test_a_later_entry_of_one_name_wins(resources, zipped):
    pak = zipped({"set/BARN.set": "first", FILE: "second"})
    assert resources({"resource/a.pak": pak}) == {FILE: "second"}


def test_an_archive_adds_to_an_earlier_sources_archive_of_its_name(resources, zipped):
    sources = [{"resource/gamelogic.pak": zipped({path: ""})} for path in ("set/a", "set/b")]
    assert sorted(resources(*sources)) == ["set/a", "set/b"]


def test_a_checksum_may_be_zero_but_not_wrong(lone, zipped):
    def with_checksum(checksum):
        real = zlib.crc32(HAY).to_bytes(4, "little")
        assert real in zipped({FILE: HAY})
        return lone("a.pak", zipped({FILE: HAY}).replace(real, checksum))

    assert run("cat", FILE, with_checksum(bytes(4)), text=False).stdout == HAY
    assert "CRC" in run("cat", FILE, with_checksum(b"oats"), status=2).stderr


def test_a_damaged_archive_is_reported_and_the_rest_is_read(load):
    database = load({"resource/a.pak": "no zip", f"resource/{FILE}": HAY})
    assert database.diagnostics("unreadable-archive", "file") == [("a.pak",)]
    assert database.column("SELECT key FROM keys") == ["hay"]


# ---- .pat and deletions ----

BASE = {f"resource/set/{name}": name for name in ("a", "b", "old/c", "older/d")}


@pytest.fixture
def patched(resources, zipped):
    """What is left of BASE once a patch has carried out its orders, as {name: content}."""

    def patched(orders):
        files = resources(BASE | {"1.pat": zipped({"x.patch": f"{{patch {{id 1}} {orders}}}"})})
        return {path.removeprefix("set/"): content for path, content in files.items()}

    return patched


def test_patches_are_mounted_by_number_up_to_the_first_gap(resources, placed):
    numbers = [*range(1, 11), 12]
    patches = dict(item for number in numbers for item in placed(f"{number}.pat").items())
    assert resources(placed("resource/") | patches) == {FILE: "10.pat"}


def test_a_patch_deletes_files_and_folders_in_any_case_and_with_any_slashes(patched):
    orders = r'{delete "SET\a"} {delete "set/old/"} {##delete "set/b"}'
    assert sorted(patched(orders)) == ["b", "older/d"]


@pytest.mark.parametrize(
    ("orders", "left"),
    [
        pytest.param('{remap "set/a" "set/z"}', {"z": "a", "b": "b"}, id="to a new name"),
        pytest.param('{remap "set/a" "set/b"}', {"b": "a"}, id="over another file"),
        pytest.param('{remap "set/x" "set/b"}', {"a": "a", "b": "b"}, id="that is not there"),
        pytest.param('{delete "set/b"} {remap "set/a" "set/b"}', {"b": "a"}, id="to a freed name"),
        pytest.param('{delete "set/a"} {remap "set/a" "set/z"}', {"b": "b"}, id="that is deleted"),
    ],
)
def test_a_patch_renames_a_file(patched, orders, left):
    assert patched(orders) == left | {"old/c": "old/c", "older/d": "older/d"}


def test_a_loose_patch_file_is_ignored(resources):
    assert "set/a" in resources(BASE | {"resource/x.patch": '{patch {delete "set/a"}}'})


def test_a_mod_deletes_before_it_is_mounted_and_a_later_source_can_restore(resources):
    manifest = '{mod {delete "resource/set/a"} {delete "resource/set/old/"}}'
    mod = {"mod.info": manifest, "resource/set/old/new": ""}
    assert sorted(resources(BASE, mod)) == ["set/b", "set/old/new", "set/older/d"]
    assert resources(BASE, mod, {"set/a": "again"})["set/a"] == "again"


# ---- Men of War II's packages ----


def packages(**manifests):
    """Each package adds a block of its name to FILE, which the base game has empty."""
    files = {f"resource/{FILE}": ""}
    for name, manifest in manifests.items():
        files[f"packages/{name}/.info"] = f'{{id "id-{name}"}} {manifest}'
        files[f"packages/{name}/global/set/barn+.set"] = f"{{{name}}}"
    return files


def needs(*names):
    return "".join(f'{{dependency "id-{name}"}}' for name in names)


@pytest.mark.parametrize(
    ("manifests", "order"),
    [
        pytest.param({"a": needs("b"), "b": needs("c"), "c": ""}, "cba", id="a chain"),
        pytest.param({"a": needs("c", "b"), "b": "", "c": ""}, "cba", id="as listed"),
        pytest.param({"a": needs("b", "c"), "b": needs("c"), "c": ""}, "cba", id="each once"),
        pytest.param({"a": "{order 9}", "b": "{order 1}"}, "ab", id="not by display order"),
        pytest.param({"a": needs("b"), "b": needs("a")}, "ba", id="a cycle ends"),
        pytest.param({"a": needs("gone")}, "a", id="one is missing"),
        pytest.param({"a": "", "b": "{default_disabled}"}, "a", id="off by default"),
        pytest.param({"a": needs("b"), "b": "{default_disabled}"}, "ba", id="off but needed"),
    ],
)
def test_a_package_is_mounted_after_those_that_it_depends_on(load, manifests, order):
    keys = load(packages(**manifests)).column("SELECT key FROM keys WHERE file = ?", FILE)
    assert "".join(keys) == order


def test_a_package_deletes_what_came_before_it(resources):
    package = {".info": '{delete_global "set/a"} {delete_scene "set/old/"}', "scene/set/e": ""}
    assert sorted(resources(BASE, package)) == ["set/b", "set/e", "set/older/d"]
