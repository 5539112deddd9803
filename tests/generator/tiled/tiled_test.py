"""`hasa import` and `hasa tiled-types`, on maps that the real Tiled exports and on the examples that it ships."""
import gzip
import json
import os
import pathlib
import shutil
import subprocess
import tempfile
import time
import unittest
import xml.etree.ElementTree as xml

import yaml

HASA = pathlib.Path(os.environ.get("HASA_BUILD", "build"), "hasa").resolve()
HERE = pathlib.Path(__file__).parent
EXAMPLES = pathlib.Path("/usr/share/doc/tiled/examples")
SHAPES = ("--position", "pos", "--size", "size", "--rotation", "angle", "--points", "path")


def placed(x, y, size=None, angle=0):
    return {"pos": {"x": x, "y": y}, "angle": angle} | ({"size": {"x": size[0], "y": size[1]}} if size else {})


CRYPT = {
    "globals": {"music": "drips"},
    "entities": [
        {
            "type": "Goblin",
            "id": 'chief & "co"',
            "state": "hunting",
            "conditions": ["blind"],
            "relations": {"Guards": "#5"},
            "common": placed(133, 58.5, (16, 8)),
            "parts": {
                "living": {
                    "set": {
                        "hp": 30,
                        "mood": "angry",
                        "crosses": ["wall", "lava"],
                        "tint": 0x80FF0000,
                        "name": "null\n# é: {x}",
                    }
                },
                "bag": {"set": {"stacks": [{"item": "key"}, {"item": "apple", "count": 3}]}},
            },
        },
        {
            "type": "Goblin",
            "parent": 'chief & "co"',
            "common": placed(101, 10),
            "parts": {
                "moving": {"type": "Patrol", "set": {"pause": 0.5, "path": [{"x": 101, "y": 10}, {"x": 109, "y": 6}]}}
            },
        },
        {"type": "Goblin", "common": placed(16, 16, (16, 16)), "parts": {"living": {"set": {"hp": 4}}}},
        {
            "type": "Switch",
            "id": "lever",
            "common": placed(64, 48, (16, 16)),
            "parts": {"lever": {"set": {"needs": "key", "script": "kit/pull.lua", "opens": "#5"}}},
        },
        {"type": "Door", "id": "#5", "common": placed(64, 32, (16, 32), 90)},
    ],
}

EXAMPLES_SCHEMA = """
common: {pos: {type: double, array: 2}, bodyType: string, friction: float, floating: bool, map: string, script: string,
         is_static: {type: bool, was: static}, text: string, spawncount: int}
entities: {%s}
"""

FILL = """tiled.assetOpened.connect(function (map) {
    const object = map.layerAt(0).objectAt(0), properties = object.resolvedProperties();
    for (const name in properties)
        object.setProperty(name, properties[name]);
    tiled.mapFormat("json").write(map, "full.tmj");
});
"""


class Tiled(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()), "a b")
        shutil.copytree(HERE, self.folder)

    def hasa(self, *words, status=0):
        result = subprocess.run([HASA, *words], cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr

    def tiled_environment(self):
        """Tiled gets a home of its own, whose settings keep it from asking the internet for news and updates."""
        home = self.folder / "home"
        (home / "mapeditor.org").mkdir(parents=True, exist_ok=True)
        (home / "mapeditor.org/tiled.conf").write_text("[Install]\nCheckForUpdates=false\nDisplayNews=false\n")
        return (
            os.environ
            | {"QT_QPA_PLATFORM": "offscreen"}
            | dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"], str(home))
        )

    def tiled(self, *words):
        subprocess.run(
            ["tiled", *words], cwd=self.folder, env=self.tiled_environment(), capture_output=True, check=True
        )

    def fill_in_editor(self, name, types):
        """Only the editor loads a project's types. A script in it gives the first object all its class's properties."""
        project = {"objectTypesFile": types, "propertyTypes": json.loads((self.folder / types).read_text())}
        (self.folder / "game.tiled-project").write_text(json.dumps(project))
        (self.folder / "game.tiled-session").write_text(
            json.dumps({"project": "game.tiled-project", "openFiles": [name]})
        )
        (self.folder / "home/tiled/extensions").mkdir(parents=True)
        (self.folder / "home/tiled/extensions/fill.js").write_text(FILL)
        with subprocess.Popen(
            ["tiled", "--new-instance", self.folder / "game.tiled-project"],
            cwd=self.folder,
            env=self.tiled_environment(),
            stderr=subprocess.DEVNULL,
        ) as editor:
            deadline = time.monotonic() + 60
            while not (self.folder / "full.tmj").exists() and editor.poll() is None and time.monotonic() < deadline:
                time.sleep(0.05)
            editor.kill()
        return "full.tmj"

    def scene_of(self, name, *options, schema="crypt.yaml"):
        self.messages = self.hasa("import", schema, name, "-o", "scene.yaml", *(options or SHAPES))
        self.hasa("check", schema, "--scene", "scene.yaml")
        return yaml.safe_load((self.folder / "scene.yaml").read_text(encoding="utf-8"))

    def write_map(self, *objects, **keys):
        """As later versions of Tiled write it, by the description of its JSON format."""
        content = {
            "type": "map",
            "tilewidth": 16,
            "tileheight": 8,
            "layers": [{"name": "all", "objects": objects}],
        } | keys
        (self.folder / "new.tmj").write_text(json.dumps(content, indent=1))
        return "new.tmj"

    def test_a_map_gives_the_same_scene_however_tiled_saves_it(self):
        self.assertEqual(self.scene_of("crypt.tmx"), CRYPT)
        for options in ([], ["--minimize"], ["--embed-tilesets", "--detach-templates"]):
            self.tiled(*options, "--export-map", "json", "crypt.tmx", "crypt.tmj")
            self.assertEqual(self.scene_of("crypt.tmj"), CRYPT, options)
            self.assertEqual(self.messages, "")

    def test_templates_and_tilesets_may_be_json_and_are_in_the_depfile(self):
        self.tiled("--export-tileset", "json", "kit/things.tsx", "kit/things.tsj")
        template = {
            "type": "template",
            "tileset": {"firstgid": 1, "source": "things.tsj"},
            "object": {"gid": 2, "height": 16},
        }
        (self.folder / "kit/imp.tj").write_text(json.dumps(template))
        scene = self.scene_of(
            self.write_map({"id": 1, "template": "kit/imp.tj", "x": 1, "y": 20}), "--position", "pos", "--depfile", "d"
        )
        self.assertEqual(
            scene["entities"],
            [{"type": "Goblin", "parts": {"living": {"set": {"hp": 4}}}, "common": {"pos": {"x": 1, "y": 4}}}],
        )
        self.assertEqual(
            (self.folder / "d").read_text().splitlines()[0], "scene.yaml: new.tmj kit/imp.tj kit/things.tsj crypt.yaml"
        )

    def test_classes_and_lists_of_later_versions(self):
        properties = [
            {"name": "living", "type": "class", "propertytype": "Stats", "value": {"hp": 7, "name": "😀"}},
            {"name": "stacks", "type": "list", "value": [{"type": "class", "value": {"item": "key"}}]},
        ]
        entity = self.scene_of(self.write_map({"id": 1, "class": "Goblin", "properties": properties}))["entities"][0]
        self.assertEqual(
            entity["parts"], {"living": {"set": {"hp": 7, "name": "😀"}}, "bag": {"set": {"stacks": [{"item": "key"}]}}}
        )

    def test_anchors_and_units(self):
        def position(name, *options):
            return tuple(
                self.scene_of(name, "--position", "pos.x,pos.y", *options)["entities"][-1]["common"]["pos"].values()
            )

        self.assertEqual(position("crypt.tmx", "--anchor", "origin"), (32, 32))
        self.assertEqual(position("crypt.tmx", "--anchor", "center"), (48, 40))
        self.assertEqual(position("crypt.tmx", "--anchor", "center", "--tiles"), (3, 2.5))
        # One tile to the right on the screen is one tile along x and one back along y.
        layer = {"offsetx": 16, "objects": [{"id": 1, "type": "Door", "x": 8, "y": 24}]}
        self.assertEqual(position(self.write_map(orientation="isometric", layers=[layer]), "--tiles"), (2, 2))

    def test_each_error_names_the_file_the_line_and_the_object(self):
        def goblin(name, value, kind="string"):
            return {
                "id": 8,
                "name": "Bob",
                "type": "Goblin",
                "properties": [{"name": name, "type": kind, "value": value}],
            }

        for item, marker, message in [
            (
                {"id": 8, "type": "Gobin"},
                '"id"',
                "object 8 has the class 'Gobin', which is no entity type; did you mean 'Goblin'?",
            ),
            ({"id": 8, "type": "Door", "gid": 3}, '{\n     "id', "object 8 shows the tile 3, which no tileset has"),
            (
                goblin("living.hpp", 1),
                "hpp",
                "property 'living.hpp' of object 8 'Bob': Living has no field 'hpp'; did you mean 'hp'?",
            ),
            (
                goblin("hp", 0),
                '"hp"',
                "property 'hp' of object 8 'Bob': field 'hp' of part 'living' of Goblin is 0, but must be at least 1",
            ),
            (goblin("hp", "1\nstate: hunting"), '"hp"', "must be a whole number"),
            (goblin("name", "x"), '"name": "name"', "it could be 'living.name' or 'bag.name'"),
            (goblin("speed", 2), "speed", "'speed' is a prop of Living"),
            (goblin("stacks", "[{"), "stacks", "is not written as a value in a scene is"),
            (goblin("parent", 9, "object"), "parent", "it refers to object 9, which is deleted or left out"),
            (goblin("hp", 8, "object"), '"hp"', "the field is no entity"),
        ]:
            errors = self.hasa("import", "crypt.yaml", self.write_map(item), "-o", "bad.yaml", *SHAPES, status=1)
            text = (self.folder / "new.tmj").read_text()
            self.assertTrue(errors.startswith(f"new.tmj:{text[:text.index(marker)].count(chr(10)) + 1}:"), errors)
            self.assertIn(message, errors)
            self.assertEqual(errors.count("error:"), 1, errors)
        self.assertFalse((self.folder / "bad.yaml").exists())

    def test_a_mistake_in_a_tileset_is_reported_at_its_object(self):
        tileset = self.folder / "kit/things.tsx"
        tileset.write_text(tileset.read_text().replace('value="4"', 'value="-4"'))
        errors = self.hasa("import", "crypt.yaml", "crypt.tmx", "-o", "bad.yaml", *SHAPES, status=1)
        self.assertRegex(errors, r"^crypt.tmx:40:\d+: error: property 'hp' of object 3, from kit/things.tsx:9: ")

    def test_a_file_that_is_cut_short_is_an_error(self):
        whole = (self.folder / "kit/lever.tx").read_text().rstrip()
        for length in range(0, len(whole), 7):
            (self.folder / "kit/lever.tx").write_text(whole[:length])
            self.assertRegex(
                self.hasa("import", "crypt.yaml", "crypt.tmx", "-o", "bad.yaml", *SHAPES, status=1),
                r"^kit/lever.tx:\d+:",
            )

    def test_wrong_options_and_foreign_outputs_are_refused(self):
        for position, output, message in [
            ("place", "out", "no entity type has such a field"),
            ("angle", "out", "two numbers"),
            ("pos", "crypt.yaml", "was not generated by hasa"),
        ]:
            self.assertIn(
                message, self.hasa("import", "crypt.yaml", "crypt.tmx", "-o", output, "--position", position, status=1)
            )

    def test_tiled_reads_the_types_and_their_defaults_come_back(self):
        for _ in range(2):
            self.hasa("tiled-types", "crypt.yaml", "-o", "types.json", "--position", "pos")
        types = {each["name"]: each for each in json.loads((self.folder / "types.json").read_text())}
        members = {member["name"]: member for member in types["Goblin"]["members"]}
        self.assertEqual(types[members["living.crosses"]["propertyType"]]["values"], ["wall", "water", "lava"])
        self.assertEqual(types[members["parts.moving.type"]["propertyType"]]["values"], ["none", "Walker", "Patrol"])
        self.assertEqual(types["Item"]["values"], ["none", "key", "apple"])
        self.assertFalse({"pos.x", "living.shake", "living.speed"} & set(members))

        bare = self.write_map(
            layers=[{"type": "objectgroup", "objects": [{"id": 1, "type": "Goblin"}]}], orientation="orthogonal"
        )
        goblin = self.scene_of(self.fill_in_editor(bare, "types.json"))["entities"][0]
        self.assertEqual(
            goblin["parts"]["living"]["set"], {"hp": 10, "mood": "calm", "crosses": ["water"], "tint": 0, "name": ""}
        )
        self.assertEqual(
            (goblin["state"], goblin["relations"], goblin["parts"]["bag"]["set"]["stacks"]),
            ("idle", {"Guards": "none"}, []),
        )

    def test_the_examples_that_tiled_ships(self):
        shutil.copytree(EXAMPLES, self.folder / "examples")
        for packed in list(self.folder.rglob("*.gz")):
            packed.with_suffix("").write_bytes(gzip.decompress(packed.read_bytes()))
        for name, least in [
            ("sticker-knight/map/sandbox", 8),
            ("sticker-knight/map/sandbox2", 15),
            ("orthogonal-outside", 7),
            ("rpg/island", 3),
        ]:
            source = f"examples/{name}.tmx"
            self.tiled("--detach-templates", "--export-map", "tmx", source, f"examples/{name}.flat.tmx")
            wanted = [
                (item.get("type"), [float(item.get("x")), float(item.get("y"))])
                for item in xml.parse(self.folder / f"examples/{name}.flat.tmx").iter("object")
                if item.get("type")
            ]
            self.assertGreaterEqual(len(wanted), least)
            classes = sorted({kind.lower(): kind for kind, _ in wanted}.values())
            twins = {kind.lower(): kind for kind, _ in wanted if kind not in classes}
            entities = ", ".join(f"{kind}: {{was: [{twins.get(kind.lower(), '')}]}}" for kind in classes)
            (self.folder / "game.yaml").write_text(EXAMPLES_SCHEMA % entities)
            self.tiled("--export-map", "json", source, f"examples/{name}.tmj")
            scenes = [
                self.scene_of(
                    path, "--position", "pos", "--anchor", "origin", "--ignore", "spawntype", schema="game.yaml"
                )
                for path in (source, f"examples/{name}.tmj")
            ]
            self.assertEqual(scenes[0], scenes[1])
            self.assertEqual(
                [(entity["type"].lower(), entity["common"]["pos"]) for entity in scenes[0]["entities"]],
                [(kind.lower(), position) for kind, position in wanted],
            )


if __name__ == "__main__":
    unittest.main()
