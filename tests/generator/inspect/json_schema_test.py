"""Holds `hasa json-schema` against a real validator and against hasa's own loader."""
# build: plain
import functools
import json
import pathlib
import re
import unittest

import jsonschema
import yaml
from support import ARMOURY, DEPOT, InFolder, hasa, hostile_schema, run, HOSTILE


@functools.cache
def validator(*schema):
    return jsonschema.Draft7Validator(json.loads(hasa("json-schema", *schema)))


class Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
    """Keeps keys as they are written, as an editor does."""

    def construct_mapping(self, node, deep=False):
        self.flatten_mapping(node)
        return {key.value: self.construct_object(value, deep) for key, value in node.value}


Loader.add_constructor("tag:yaml.org,2002:timestamp", Loader.construct_scalar)


def complaints(text, *schema):
    return [f"{list(error.absolute_path)}: {error.message[:200]}" for error in validator(*schema).iter_errors(yaml.load(text, Loader))]


FORMS = [
    "",
    "{types: , globals: ~, components: {A: , B: {fields: , hooks: }}, entities: {E: {states: , parts: {a: A}}, F: {extends: E, parts: {a: }}}}",
    "{hasa: '1', doc: 2020-01-01, x-anything: [1, {a: b}], retired: }",
    "{types: {Switch: {enum: [on, off, null]}, One: {enum: only}, No: {flags: }}, globals: {s: {type: Switch, default: null}}}",
    "globals: {a: {type: float, default: 1.5f, min: -inf, max: 1e3}, b: {type: int, array: 0x10, list: No}, c: {type: bool, list: 1}}",
    "{props: {s: string, n: int, b: bool}, entities: {E: {abstract: 'n', props: {s: 1.0, n: 1_000u, b: Y}}, F: {props: {s: no, n: 1e3}}}}",
    "{components: {A: , B: {extends: [A]}}, entities: {E: {states: {up: {doc: 3}}, conditions: hot, transitions: }}}",
    "{types: {T: {flags: [a]}}, common: {l: {type: T, list: true}}, entities: {E: {common: {l: a}}, F: {common: {l: {append: none}}}}}",
]

SCENES_AND_MODS = [
    ("scene", """{$schema: scene.json, scene: 1, globals: {title: 3}, entities: [{type: Crate, id: 7}, {type: Knight, state: firing, parent: 7,
        conditions: {angry: 2}, relations: {Hunts: 7}, children: {squire: {children: {crate: none}}},
        parts: {gun: {set: {effect: {chain: rifle}, marks: {append: cursed}}}, bag: {set: {threat: {7: 1}, coins: {remove: [1]}, colour: [1]}}}}]}""", True),
    ("scene", "entities: [{id: nameless}]", False),
    ("scene", "entities: [{type: Crate, part: {}}]", False),
    ("scene", "entities: [{type: Crate, parts: {bag: {set: {coins: [100]}}}}]", False),
    ("scene", "entities: [{type: Turret, children: {crate: {parts: {bag: {set: {weight: heavy}}}}}}]", False),
    ("mod", """{$schema: mod.json, mod: frost, data: {Weapon: {entries: {icicle: {extends: rifle, versus: {remove: [wood]}}, rifle: {range: 6}}}},
        entities: {Frosty: {extends: Knight, initial: firing, parts: {gun: {set: {weapon: icicle, reload: 1}}}}, Crate: {parts: {bag: {enabled: no}}}}}""", True),
    ("mod", "entities: {}", False),
    ("mod", "{mod: m, entities: {Crate: {states: [open]}}}", False),
    ("mod", "{mod: m, entities: {Box: {extends: Crate, parts: {bag: {set: {coins: [100]}}}}}}", False),
    ("mod", "{mod: m, data: {Weapon: {entries: {rifle: {range: -1}}}}}", False),
    ("mod", "{mod: m, data: {Weapon: {entries: {club: {range: 1, effects: [{damage: 1, spawn: Crate}]}}}}}", False),
]

# Those of tests/reader/schema/bad/ whose fault is one of shape.
MISSHAPEN = """component_with_two_parents enum_empty enum_entry_with_two_names enum_number_missing
    field_array_and_list field_array_empty field_key_unknown field_with_pass field_without_type header_is_not_a_path
    header_without_c hook_unknown import_empty_path link_without_type method_default_without_returns method_pass_unknown
    name_listed_twice name_not_an_identifier part_with_both_masks prefix_not_a_name schema_is_a_list
    section_not_a_map top_key_unknown transition_without_targets type_of_two_kinds type_without_kind value_set_is_a_list
    version_later version_not_a_number""".split()


class JsonSchema(InFolder):
    def assertAccepted(self, path):
        text = path.read_text(encoding="utf-8")
        self.assertEqual(complaints(text), [])
        self.assertEqual(complaints(text, str(path)), [])

    def test_it_is_a_valid_schema(self):
        for kind in "schema", "scene", "mod":
            for project in (), (DEPOT,), (ARMOURY,):
                schema = validator(*project, "--for", kind).schema
                jsonschema.Draft7Validator.check_schema(schema)
                self.assertLessEqual(set(re.findall(r'"#/definitions/(.*?)"', json.dumps(schema))), set(schema["definitions"]))

    def test_every_schema_that_hasa_accepts_is_valid(self):
        paths = [path for folder in ("schemas", "tests", "examples") for path in sorted(pathlib.Path(folder).rglob("*.yaml"))]
        for page in [pathlib.Path("README.md"), *sorted(pathlib.Path("docs").glob("*.md"))]:
            blocks = re.findall(r"^```yaml.*?\n(.*?)^```", page.read_text(encoding="utf-8") if page.exists() else "", re.S | re.M)
            paths += [self.write(f"{page.stem.replace('-', '_')}_{i}.yaml", block) for i, block in enumerate(blocks)]
        good = [path for path in paths if run("check", path).returncode == 0]
        self.assertGreater(len(good), 15)
        for path in good:
            with self.subTest(path):
                self.assertAccepted(path)

    def test_every_way_to_write_a_thing_is_valid(self):
        for number, form in enumerate(FORMS):
            with self.subTest(form):
                self.assertAccepted(self.write(f"form{number}.yaml", form))

    def test_misshapen_schemas_are_not(self):
        for name in MISSHAPEN:
            with self.subTest(name):
                self.assertTrue(complaints(pathlib.Path(f"tests/reader/schema/bad/{name}.yaml").read_text(encoding="utf-8")))

    def test_it_has_the_keys_that_the_loader_has_and_describes_each(self):
        theirs = set()
        for source in pathlib.Path("reader/schema").glob("*.c"):
            for keys in re.findall(r"const Key keys\[\] = (.*?);", source.read_text(encoding="utf-8"), re.S):
                theirs.add(frozenset(re.findall(r'\{"(\w+)", ', keys)))
        ours = set()
        for schema in validator().schema, validator("--for", "mod").schema:
            for node in (schema, *schema["definitions"].values()):
                if node.get("additionalProperties") is False:
                    ours.add(frozenset(node["properties"]) - {"$schema"})
                    for key, value in node["properties"].items():
                        self.assertIn("description", schema["definitions"][value["$ref"].split("/")[-1]] if "$ref" in value else value, key)
        self.assertEqual(ours - {frozenset(["set", "enabled"])}, theirs)  # a mod's part takes the first two of a longer list

    def test_a_projects_values_are_checked(self):
        for part in ("{type: Legs, set: {speed: fast}}", "{type: Tracks, set: {speed: -1}}", "{type: Tracks, set: {gears: [10]}}",
                     "{type: Legs, set: {heading: 3}}", "{type: Legs, set: {heading: {x: []}}}", "{type: Tracks, set: {route: {add: []}}}"):
            with self.subTest(part):
                text = f"entities: {{New: {{parts: {{legs: {part}}}}}}}"
                self.assertEqual(complaints(text), [])
                self.assertTrue(complaints(text, DEPOT))
        self.assertTrue(complaints("entities: {New: {props: {side: [red]}}}", DEPOT))
        self.assertTrue(complaints("entities: {New: {parts: {legs: {sett: {}}}}}", DEPOT))

    def test_what_is_being_added_is_not_flagged(self):
        before = self.write("before.yaml", """
            types: {Side: {enum: [red]}, Vec: {fields: {x: int}}}
            props: {side: Side}
            components: {Legs: {fields: {speed: float, aim: Vec}}}
            entities: {Tank: {states: [parked], parts: {legs: Legs}}}""")
        after = self.write("after.yaml", """
            types: {Side: {enum: [red, blue]}, Vec: {fields: {x: int, y: int}}}
            props: {side: Side, cost: int}
            components: {Legs: {fields: {speed: float, aim: Vec, grip: int}, links: {fin: Fin}}, Fin: {fields: {speed: string}}}
            entities:
              Tank:
                states: [parked, flying]
                transitions: {parked: flying, flying: parked}
                conditions: wet
                props: {side: blue, cost: 3}
                parts: {legs: {type: Legs, active_in: flying, when: wet, set: {grip: 1, aim: {y: 1}}, link: {fin: fin}}, fin: Fin}
              Fish: {parts: {legs: Fin}}
              Shark: {extends: Fish, parts: {legs: {set: {speed: fast}}}}""")
        hasa("check", after)
        self.assertEqual(complaints(after.read_text(), str(before)), [])

    def test_every_scene_and_mod_of_the_games_is_valid(self):
        checked = 0
        for schema in sorted(pathlib.Path("schemas").glob("*.yaml")):
            for path in sorted(pathlib.Path("examples", schema.stem).rglob("*.yaml")):
                kind = "mod" if path.parent.name == "mods" else "scene"
                if run("check", schema, f"--{kind}", path).returncode == 0:
                    checked += 1
                    self.assertEqual(complaints(path.read_text(encoding="utf-8"), str(schema), "--for", kind), [], path)
        self.assertGreaterEqual(checked, 3)

    def test_scenes_and_mods_are_judged_as_hasa_judges_them(self):
        for kind, text, good in SCENES_AND_MODS:
            with self.subTest(text):
                self.assertEqual(run("check", ARMOURY, f"--{kind}", self.write("file.yaml", text)).returncode == 0, good)
                self.assertEqual(not complaints(text, ARMOURY, "--for", kind), good, complaints(text, ARMOURY, "--for", kind))
                self.assertFalse(good and complaints(text, "--for", kind))

    def test_its_depfile_names_what_was_read(self):
        self.write("game.yaml", "import: more.yaml")
        self.write("more.yaml", "")
        hasa("json-schema", "game.yaml", "-o", "game.json", "--depfile", "game.d", cwd=self.folder)
        self.assertEqual((self.folder / "game.d").read_text().splitlines()[0], "game.json: game.yaml more.yaml")
        self.assertFails("--depfile needs a SCHEMA and --output", "json-schema", "game.yaml", "--depfile", "game.d")
        self.assertFails("--for takes schema, scene or mod, not 'save'", "json-schema", "--for", "save")

    def test_docs_stay_text(self):
        schema = validator(str(self.write("odd.json", json.dumps(hostile_schema())))).schema
        self.assertEqual(schema["definitions"]["component_name"]["anyOf"][0], {"const": "search", "description": HOSTILE})

    def test_it_replaces_only_its_own_file(self):
        hasa("json-schema", "-o", self.folder / "out.json")
        hasa("json-schema", DEPOT, "-o", self.folder / "out.json")
        self.assertEqual(json.loads((self.folder / "out.json").read_text(encoding="utf-8")), validator(DEPOT).schema)
        self.write("mine.json", "{}")
        self.assertFails("will not overwrite", "json-schema", "-o", "mine.json")


if __name__ == "__main__":
    unittest.main()
