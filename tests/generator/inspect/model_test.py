"""The public model, as `hasa show --json` prints it."""
import json
import os
import pathlib
import re
import subprocess
import unittest

from support import ARMOURY, DEPOT, HOSTILE, InFolder, hasa, hostile_schema


def model_of(*words, cwd=None):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")

    return json.loads(hasa("show", "--json", *words, cwd=cwd), parse_constant=refuse)


def named(items, name):
    return next(item for item in items if item.get("name", item.get("path")) == name)


def documented_shapes():
    """From docs/model.md: for each heading, each key and the heading that its cell links to, if any."""
    shapes = {}
    for title, body in re.findall(r"^### (.*)\n((?:[^#\n].*\n|\n)*)", pathlib.Path("docs/model.md").read_text(encoding="utf-8"), re.M):
        shape = shapes[title.lower().replace(" ", "-")] = {}
        for keys, holds in re.findall(r"^\| (`.*?) \| (.*?) \|", body, re.M):
            shape.update(dict.fromkeys(re.findall(r"`(\w+)`", keys), "".join(re.findall(r"\(#(.*?)\)", holds))))
        if "It has a header" in body:
            shape.update(shapes["header"])
        if "the keys of a [variable]" in body:
            shape.update(shapes["variable"])
    shapes["entity-type"].update(shapes["members"])
    return shapes


class Model(InFolder):
    model = model_of(DEPOT)

    def test_every_item_has_exactly_the_documented_keys(self):
        shapes, seen = documented_shapes(), {"header", "variable"}

        def visit(item, shape):
            if isinstance(item, list):
                for inner in item:
                    visit(inner, shape)
            elif shape and item is not None:
                seen.add(shape)
                self.assertEqual(set(item), set(shapes[shape]), shape)
                for key, inner in item.items():
                    visit(inner, shapes[shape][key])

        visit(self.model, "root")
        visit(model_of(ARMOURY), "root")
        self.assertEqual(seen, set(shapes))

    def test_each_built_in_type_is_of_one_kind(self):
        names = json.loads(hasa("json-schema"))["definitions"]["type_name"]["anyOf"][0]["enum"]
        for field in model_of(self.write("all.json", json.dumps({"globals": {f"a_{name}": name for name in names}})))["globals"]:
            name = field["type"]["name"]
            kind = "integer" if "int" in name else "real" if name in ("float", "double") else name
            self.assertEqual([field["type"]["kind"]] + [key for key, holds in field["type"]["is"].items() if holds], [kind, kind])

    def test_no_number_is_lost(self):
        values = [field["default"]["value"] for field in self.model["globals"]]
        self.assertEqual(values, ["18446744073709551615", "-9223372036854775808", "-Infinity", 5e-324])

    def test_entity_types_are_resolved(self):
        tank = named(self.model["entity_types"], "Tank")
        self.assertEqual([(state["name"], state["initial"], state["next"]) for state in tank["states"]],
                         [("parked", False, ["parked", "driving", "wrecked"]), ("driving", True, ["parked", "wrecked"]),
                          ("wrecked", False, ["parked"])])
        self.assertEqual([part["name"] for part in tank["parts"]], ["plates", "legs", "flames", "driver", "trailer"])
        legs = named(tank["parts"], "legs")
        self.assertEqual([legs[key] for key in ("component", "active_in", "when", "unless", "keep")], ["Tracks", ["driving"], [], ["stunned"], True])
        self.assertEqual(named(legs["values"], "heading.x"), {"path": "heading.x", "value": 1, "text": "1", "written": "1", "set_by": None, "at": {"file": "depot_types.yaml", "line": 13}})
        self.assertEqual(named(legs["values"], "route")["value"], [{"pos": {"x": 0, "y": 2}, "cargo": ["fuel", "food"], "handle": None},
                                                                   {"pos": {"x": 4, "y": 5}, "cargo": [], "handle": None}])
        self.assertEqual(named(tank["parts"], "driver")["links"], [{"name": "legs", "target": "legs"}, {"name": "tow", "target": "trailer"}])
        self.assertEqual(named(tank["children"][0]["common"], "pos.x")["value"], 0.5)
        self.assertEqual(model_of(DEPOT, "Tank"), tank)

    def test_data_props_and_containers_are_resolved(self):
        sniper = named(model_of(ARMOURY, "Weapon")["entries"], "sniper")
        self.assertEqual([(item["value"], item["written"], item["set_by"]) for item in sniper["values"]], [
            (100, "1e2", "sniper"), (0xF0443A, "0xf0443a", None),
            ([{"key": "wood", "value": 50}, {"key": "steel", "value": 20}], "{wood: 50, steel: 20}", "sniper"),
            ([{"damage": 10}], "[{damage: 10}]", "rifle")])
        knight = model_of(ARMOURY, "Knight")
        self.assertEqual([(item["path"], item["value"], item["set_by"]) for item in knight["parts"][0]["props"]], [("reload", 2, "Armed")])
        self.assertEqual([item["value"] for item in knight["parts"][1]["values"][:5]], ["Satchel", [1, 2, 3], [], "16", [255, 128]])
        squire = knight["children"][0]
        self.assertEqual([squire["state"], squire["parts"][0]["enabled"], squire["children"][0]["parts"][0]["values"][0]["value"]], ["firing", False, "Spares"])

    def test_an_abstract_type_keeps_its_own_members_empty_and_tells_what_it_contributes(self):
        vehicle = named(self.model["entity_types"], "Vehicle")
        self.assertEqual((vehicle["states"], vehicle["parts"]), ([], []))
        self.assertEqual([(part["name"], part["active_in"]) for part in vehicle["contributes"]["parts"]][0], ("legs", ["driving"]))
        path = self.write("open.yaml", """{common: {a: int, b: int}, entities: {L: {abstract: true, common: {a: 1}}, R: {abstract: true, common: {a: 2}},
            Both: {abstract: true, extends: [L, R], parts: {p: {when: later}}},
            Heir: {extends: Both, common: {a: 3}, conditions: later, parts: {p: P}}}, components: {P: }}""")
        both = model_of(path, "Both")["contributes"]
        self.assertEqual([[item["path"] for item in both["common"]], both["parts"][0]["component"]], [["b"], None])
        hasa("show", path, "Both")

    def test_a_slot_tells_its_links_for_what_is_plugged_later(self):
        path = self.write("slots.yaml", """{components: {A: , B: {extends: A, links: {to: C}}, C: },
            entities: {E: {parts: {c: C, s: {slot: A, link: {to: c}}}}}}""")
        self.assertEqual(model_of(path, "E")["parts"][1]["links"], [{"name": "to", "target": "c"}])

    def test_it_is_the_same_from_any_folder(self):
        self.assertEqual(model_of("depot.yaml", cwd="tests/generator/inspect"), self.model)
        self.assertEqual(model_of(os.path.abspath(DEPOT)), self.model)

    def test_any_text_and_file_name_give_valid_json(self):
        model = model_of(self.write(os.fsdecode(b'caf\xe9 "1".json'), json.dumps(hostile_schema())))
        default = model["components"][0]["fields"][0]["default"]
        self.assertEqual([model["doc"], default["value"], json.loads(default["text"])], [HOSTILE] * 3)
        self.assertEqual(model["files"], ['caf\ufffd "1".json'])

    def test_a_small_schema_of_vast_values_is_refused(self):
        types = {f"T{n}": {"fields": dict.fromkeys("ab", f"T{n - 1}" if n else "bool")} for n in range(18)}
        self.write("vast.json", json.dumps({"types": types, "common": {"c": "T17"}, "entities": {f"E{n}": {} for n in range(2000)}}))
        self.assertFails("352 MB", "show", "vast.json", "--json")

    def test_every_c_name_is_one_that_the_header_declares(self):
        self.assertIn("(void)sizeof(((DepotTracks *)0)->legs.speed);", self.compile_names(DEPOT))
        self.assertIn("(void)sizeof(((ArmouryGunProps *)0)->reload);", self.compile_names(ARMOURY))

    def compile_names(self, schema):
        model = model_of(schema)
        lines = []

        def visit(item, struct, calls):
            if isinstance(item, list):
                for inner in item:
                    visit(inner, struct, calls)
            elif isinstance(item, dict):
                own = item.get("c_type", item.get("type", {}).get("c_type")) or struct
                for key, inner in item.items():
                    visit(inner, own + "Props" * (key == "props"), calls)
                lines.extend(f"(void){item[key]};" for key in ("c_constant", "c_function") if item.get(key))
                lines.extend(form.format(item[key], struct) for key, form in [
                    ("c_type", "(void)sizeof({0});"), ("c_prefix", f"(void){{0}}_{calls};"), ("c_declaration", "{{ {0}; }}"),
                    ("c_parameter", "(void)sizeof(void (*)({0}));"), ("c_member", "(void)sizeof((({1} *)0)->{0});")] if item.get(key))

        for key, value in model.items():
            visit(value, model["type_prefix"] + key.title(), "find" if key == "data_tables" else "iter")
        hasa("gen", schema, "-o", self.folder)
        source = self.write("names.c", f'#include "{model["stem"]}.gen.h"\nvoid f(void) {{\n' + "\n".join(lines) + "}\n")
        subprocess.run(f"${{CC:-cc}} -fsyntax-only -Iruntime/include -Itests/generator/inspect '{source}'", shell=True, check=True)
        return lines


if __name__ == "__main__":
    unittest.main()
