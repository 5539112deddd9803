"""`hasa show`. HASA_UPDATE=1 rewrites depot.txt and armoury.txt."""
import json
import os
import pathlib
import re
import unittest

from support import ARMOURY, DEPOT, InFolder, hasa, hostile_schema

NAMES = "Tank Vehicle Gun Legs Tracks Flames Driver Armoured Moving Side Stop Handle Soft".split()
ARMOURY_NAMES = "Knight Armed Weapon Effect Colour Gun Bag Guarding Hunts Hit Shooters Bags".split()


class Show(InFolder):
    def test_each_kind_of_definition_is_laid_out_as_expected(self):
        for stem, names in ("depot", NAMES), ("armoury", ARMOURY_NAMES):
            text = "\n".join(hasa("show", f"{stem}.yaml", name, cwd="tests/generator/inspect") for name in names)
            expected = pathlib.Path(f"tests/generator/inspect/{stem}.txt")
            if os.environ.get("HASA_UPDATE"):
                expected.write_text(text, encoding="utf-8")
            self.assertEqual(text, expected.read_text(encoding="utf-8"))

    def test_a_value_is_as_it_was_written_and_names_what_set_it(self):
        text = hasa("show", ARMOURY, "Weapon")
        for row in "sniper.range 1e2 sniper", "sniper.tint 0xf0443a default", r"sniper.effects \[{damage: 10}\] rifle":
            self.assertRegex(text, row.replace(" ", " +"))

    def test_a_value_cites_the_line_that_set_it(self):
        text = hasa("show", DEPOT, "Tank")
        for path, written in [("legs.speed", "speed: 3"), ("legs.heading.x", "default: [1]"), ("legs.heading.y", "{y: 7}"),
                              ("common.pos.y", "default: 2"), ("props.side", "side: red"), ("legs.route", "append")]:
            file, line = re.search(rf"^    {path} .* (\S+):(\d+)$", text, re.M).groups()
            self.assertIn(written, pathlib.Path(file).read_text(encoding="utf-8").splitlines()[int(line) - 1])
        self.assertRegex(text, r"\n    common\.pos\.x +0 +default\n")

    def test_without_a_name_it_prints_every_type_that_is_not_abstract(self):
        self.assertEqual(hasa("show", DEPOT), "\n".join(hasa("show", DEPOT, name) for name in ("Gun", "Tank", "Truck")))
        self.assertIn("no entity types", hasa("show", self.write("empty.yaml", "")))

    def test_the_manual_shows_the_real_output(self):
        manual = pathlib.Path("docs/inspecting.md").read_text(encoding="utf-8")
        self.write("game.yaml", re.search(r"```yaml\n(.*?)```", manual, re.S)[1])
        self.assertIn(f"```text\n{hasa('show', 'game.yaml', 'Scout', cwd=self.folder)}```", manual)

    def test_mistakes_are_named(self):
        self.assertFails("nothing named 'Tnak'; did you mean 'Tank'?", "show", os.path.abspath(DEPOT), "Tnak")
        self.write("bad.yaml", "entities: {A: {extends: B}}")
        self.assertFails("bad.yaml:1:25: error", "show", "bad.yaml", "--json")

    def test_text_cannot_command_the_terminal(self):
        text = hasa("show", self.write("odd\x1b.json", json.dumps(hostile_schema())))
        self.assertIn("é😀\\u2028\\u001b[31m", text)
        self.assertNotIn("\x1b", text)

    def test_heirs_in_a_lattice_of_diamonds_are_each_listed_once(self):
        types = {f"{side}{level}": {"abstract": True, "extends": [f"L{level - 1}", f"R{level - 1}"] if level else []}
                 for level in range(60) for side in "LR"}
        text = hasa("show", self.write("lattice.json", json.dumps({"entities": {"Apart": {"abstract": True}, **types}})), "L0")
        self.assertEqual(text.count("(abstract)"), 118)
        self.assertNotIn("heirs", hasa("show", self.folder / "lattice.json", "Apart"))


if __name__ == "__main__":
    unittest.main()
