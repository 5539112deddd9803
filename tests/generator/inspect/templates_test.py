"""`hasa gen --template`, and the example in examples/templates/."""
# build: needs $b/examples/templates/dungeon
import os
import subprocess
import unittest

from support import ARMOURY, BUILD, DEPOT, InFolder, hasa

GEN = ("gen", "game.yaml", "-o", "out")


class Templates(InFolder):
    def setUp(self):
        super().setUp()
        self.write("game.yaml", "entities: {Ship: {doc: A <b> & c}, Rock: }")
        self.write("my tools/list.txt.mustache", "{{#entity_types}}\n{{>row}}\n{{/entity_types}}\n")
        self.write("my tools/row.mustache", "\ufeff{{c_constant}} {{doc}}{{>more/end.mustache}}\n")
        self.write("my tools/more/end.mustache", "{{#last}}.{{/last}}")
        self.list = (*GEN, "--template", "my tools/list.txt.mustache")

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def test_each_template_gives_a_file_named_after_it(self):
        self.write("version", "{{model_version}}")
        hasa(*self.list, "--template=version", cwd=self.folder)
        self.assertEqual(sorted(os.listdir(self.folder / "out")), ["game.gen.c", "game.gen.h", "game.gen.list.txt", "game.gen.version"])
        self.assertEqual(self.read("out/game.gen.list.txt"), "GAME_TYPE_SHIP A <b> & c\nGAME_TYPE_ROCK .\n")
        self.assertEqual(self.read("out/game.gen.version"), "1")

    def test_the_depfile_names_templates_and_partials(self):
        hasa(*self.list, "--depfile", "game.d", cwd=self.folder)
        self.assertEqual(self.read("game.d").splitlines()[0], "out/game.gen.h out/game.gen.c out/game.gen.list.txt: game.yaml "
                         r"my\ tools/list.txt.mustache my\ tools/row.mustache my\ tools/more/end.mustache")

    def test_check_notices_an_edited_partial(self):
        hasa(*self.list, cwd=self.folder)
        hasa(*self.list, "--check", cwd=self.folder)
        self.write("my tools/more/end.mustache", "!")
        self.assertFails("'out/game.gen.list.txt' is out of date", *self.list, "--check")
        hasa(*self.list, cwd=self.folder)
        hasa(*self.list, "--check", cwd=self.folder)

    def test_a_mistake_is_located_and_nothing_is_written(self):
        for text, message in [("\n {{nmae}}", "my tools/row.mustache:2:2: error: nothing is named 'nmae' here; did you mean 'name'?"),
                              ("{{#parts}}", "my tools/row.mustache:1:1: error: "),
                              ("{{states}}", "my tools/row.mustache:1:1: error: 'states' is a list"),
                              ("a\n\n  {{>gone}}", "my tools/row.mustache:3:3: error: cannot read the partial 'my tools/gone.mustache'"),
                              ("{{>row}}", "always includes itself")]:
            with self.subTest(text):
                self.write("my tools/row.mustache", text)
                self.assertFails(message, *self.list)
        self.assertFails("cannot read the template 'absent': No such file", *GEN, "--template", "absent")
        self.assertFails("cannot read the template 'my tools'", *GEN, "--template", "my tools")
        self.write("h.mustache", "")
        self.assertFails("two files would be written to 'out/game.gen.h'", *GEN, "--template", "h.mustache")
        self.assertFalse((self.folder / "out").exists())

    def play(self, script):
        return subprocess.run([BUILD / "examples/templates/dungeon", script], capture_output=True, encoding="utf-8", check=False)

    def test_lua_plays_a_game_through_the_example(self):
        result = self.play("examples/templates/play.lua")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.splitlines(), ["Old Mossback has 30 hp, fears fire and heads 1, -0.5", "burnt down to 20",
                                                      "burnt down to 10", "burnt down to 0", "now dead"])

    def test_the_example_keeps_strings_and_refuses_unknown_names(self):
        result = self.play(self.write("odd.lua", """local troll = game.spawn("Troll")
            game.Living.set(troll, {name = ("ab"):rep(30)}); collectgarbage(); print(game.Living.get(troll).name)
            game.destroy(troll); print(game.Living.get(troll)); game.spawn("Elf")"""))
        self.assertEqual((result.returncode, result.stdout), (1, "ab" * 30 + "\nnil\n"))
        self.assertIn("unknown name 'Elf'", result.stderr)

    def test_the_example_passes_text_entries_c_types_and_unions(self):
        result = self.play(self.write("mind.lua", """local troll = game.spawn("Troll")
            game.Mind.set(troll, {motto = "Mine", weapon = "axe", purse = 1 << 40, order = {walk = {y = 2}}})
            local mind = game.Mind.get(troll); print(mind.motto, mind.weapon, mind.purse, mind.order.walk.y, mind.order.wait)
            game.Mind.set(troll, {weapon = "none"}); print(game.Mind.get(troll).weapon); game.Mind.set(troll, {weapon = "bow"})"""))
        self.assertEqual(result.stdout.split(), ["Mine", "axe", str(1 << 40), "2.0", "nil", "none"])
        self.assertIn("unknown name 'bow'", result.stderr)

    def test_the_example_compiles_for_other_schemas(self):
        for schema in (DEPOT, ARMOURY, "schemas/arcade.yaml", self.folder / "game.yaml"):
            hasa("gen", schema, "-o", self.folder, "--template", "examples/templates/lua.c.mustache")
        subprocess.run("${CC:-cc} -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror -fsyntax-only -Iruntime/include "
                       f"-Itests/generator/inspect -isystem /usr/include/lua5.4 '{self.folder}'/*.gen.lua.c", shell=True, check=True)


if __name__ == "__main__":
    unittest.main()
