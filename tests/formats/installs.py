"""Installs made from the samples, which between them are packed and imported in every way."""

import warnings

from support import SAMPLES, hpi, mix, run, ta, write_files
from support.zips import archive as zipped


def sample(name):
    top = SAMPLES / name
    paths = sorted(path for path in top.rglob("*") if path.is_file())
    return {path.relative_to(top).as_posix(): path.read_bytes() for path in paths}


def hoe(file, damage):
    """A weapon whose ID its namesakes share, so that the listing order decides between them."""
    return ta.weapons(ta.weapon("HOE", damage, ID=40), file=f"weapons/{file}.tdf")


def total_annihilation():
    """{install: (sources as {name: bytes or files}, options)}, here and below."""
    files = sample("ta")
    digger = files["units/modig.fbi"]
    renamed = {path.replace("units/", "unitsG/"): data for path, data in files.items()}
    twice = [*hoe("twice", 6).items(), *hoe("twice", 7).items()]
    game = {
        "lawn.hpi": hpi.archive(files | {"anims/mole.gaf": "art"}, key=9),
        "art.hpi": hpi.archive({"anims/gnome.gaf": "art"}),
        "tools.ufo": hpi.archive([*hoe("z", 1).items(), *hoe("a", 2).items(), *twice]),
        "rev31.gp3": hpi.archive({"units/modig.fbi": digger.replace(b"=60;", b"=61;")}),
        "shed.ufo": hpi.archive(hoe("replaced", 3)),
        "units/gnbee.fbi": "",
    }
    mod = {"Mod/shed.ufo": hpi.archive(hoe("m", 4)), "Mod/units/modig.fbi": digger}
    greek = ta.unit("GNPEA", Name="Μπιζέλι")["units/GNPEA.fbi"].encode("cp1253")
    return {
        "ta-packed": ({"game": game, "mod.zip": zipped(mod), "pea.fbi": greek}, []),
        "ta-greek": ({"game": files, "gnpea.fbi": greek}, ["--encoding", "CP1253"]),
        "ta-detected": ({"game": renamed}, []),
        "ta-chosen": ({"game": files | {"armoury/x.fbi": digger}}, ["--folder", "units=armoury"]),
    }


def kingdoms():
    def dated(cost, date):
        return hpi.archive(ta.unit("OAK", BuildCost=cost), version=2, date=date)

    game = {"a.hpi": dated(1, 100), "b.hpi": dated(2, 300), "c.hpi": dated(3, 200)}
    return {"tak-dated": ({"game": game}, ["--game", "tak"])}


def tiberian_sun():
    files = sample("ts")
    bare = {path.split("/")[-1]: data for path, data in files.items()}
    game = {
        "TibSun.mix": mix.archive({"local.mix": mix.archive(bare)}, mix.ENCRYPTED),
        "expand01.mix": mix.archive({"Firestrm.ini": "[TROLLEY]\nCost=7"}, named=True),
        "unheard.mix": mix.archive({"Rules.ini": "[General]"}),
    }
    layers = {"game": game, "cheap.ini": b"[TROLLEY]\nStrength=8", "rules.ini": b"[SKATE]\nCost=9"}
    included = {
        "rulesmd.ini": files["INI/Rules.ini"] + b"\n[#include]\n0=more.ini\n1=notes.txt\n",
        "more.ini": "[TROLLEY]\nCost=11",
        "notes.txt": "[TROLLEY]\nStrength=12",
    }
    return {
        "ts-packed": (layers, ["--scenario", "larder.map"]),
        "ts-campaign": (
            {"game": files, "--scenario siege.ini": b"[TROLLEY]\nCost=10"},
            ["--mode", "campaign", "--mode", "no-firestorm"],
        ),
        "yr-included": ({"game": included}, []),
    }


def gem():
    files = {path.removeprefix("resource/"): data for path, data in sample("gem").items()}
    game = {
        "resource/gamelogic.pak": zipped(files),
        "resource/set/stuff/ammo/seed.ammo": files["set/stuff/ammo/seed.ammo"] + b"\n",
        "1.pat": zipped({"1.patch": '{patch {delete "resource/set/breed/mp/frog/hopper.set"}}'}),
    }
    mod = {
        "packages/a/.info": '{id 1}{dependency 2}{delete_global "set/stuff/pipe/bulrush"}',
        "packages/a/global/set/stuff/gun/sling_65+": '{from "sling pattern" (mod wet {mass 3})}',
        "packages/b/.info": "{id 2}",
        "packages/b/global/set/stuff/gun/sling_65+": '{from "sling pattern" {mass 2}}',
        "packages/c/.info": "{id 3}{default_disabled 1}",
    }
    noted = {"set/stuff/fork.item": '{item (include "f.txt")}', "set/stuff/f.txt": "{mass 4}"}
    return {
        "gem-packed": ({"game": game, "mod": mod}, ["--mode", "mp", "--mode", "wet", "--all"]),
        "gem-included": ({"game": sample("gem"), "mod": noted}, []),
    }


def faulty():
    """Installs whose shape depends on files that cannot be read, or that are not stored."""
    oak, elm = ta.unit("OAK", MaxDamage=31), ta.unit("ELM", MaxDamage=32)
    art = hpi.archive({"anims/gnome.gaf": "art"})
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        twice = zipped([("units/oak.fbi", "[UNITINFO]{UnitName=OLD;}"), *oak.items()])
    rules = "[VehicleTypes]\n0=CART\n[CART]\nStrength=10\n"
    played = {
        "rules.ini": rules,
        "SUN.INI": "[MultiPlayer]\nHandle=invented-player",
        "Launcher/account.ini": "[Lobby]\nPassword=invented-secret",
        "INI/Game Options/Cheap.ini": "[CART]\nCost=1",
    }
    return {
        "torn-archive": (
            {"game": oak | {"torn.ufo": art[:-9], "art.hpi": art, "old/x.ufo": art}},
            [],
        ),
        "torn-member": ({"mod.zip": zipped(oak | elm).replace(b"=32;", b"=33;")}, []),
        "root-by-archive": (
            {
                "game": {"torn.ufo": art[:-9], "old/units/x.fbi": "[UNITINFO]{UnitName=X;}"},
                "m": oak,
            },
            [],
        ),
        "no-wrapper": ({"mod": {"UnitPack/oak.fbi": oak["units/OAK.fbi"], "readme.txt": "x"}}, []),
        "namesakes": ({"mod.zip": twice}, []),
        "art-only": ({"game": oak | {"anims/a.gaf": "1"}, "skin": {"anims/a.gaf": "2"}}, []),
        "unused": ({"game": oak, "notes.txt": b"nothing"}, []),
        "art-folder": ({"game": oak | {"pics/a.pcx": "1"}}, ["--folder", "features=pics"]),
        "played": ({"game": played}, []),
        "yr-by-content": ({"game": {"expand01.mix": mix.archive({"rulesmd.ini": rules})}}, []),
    }


INSTALLS = total_annihilation() | kingdoms() | tiberian_sun() | gem()
FAULTY = faulty()


def write_sources(name, scratch):
    """Writes an install's sources below `scratch`, and gives the arguments that import it there."""
    sources, options = (INSTALLS | FAULTY)[name]
    arguments = []
    for words, content in sources.items():
        *option, file = words.split()
        if isinstance(content, dict):
            write_files(scratch / name / file, content)
        else:
            write_files(scratch / name, {file: content})
        arguments += [*option, f"{name}/{file}"]
    return [*arguments, *options, "--as", name]


def import_install(database, name, scratch):
    run("import", database, *write_sources(name, scratch), cwd=scratch)
