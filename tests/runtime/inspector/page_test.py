"""The inspector's page in headless Chromium, against pasture.c and against a real game."""
# build: apart; needs $b/tests/runtime/inspector/pasture $b/examples/arcade
import signal
import subprocess
import sys
import unittest

from pasture import BUILD, WOLF_ID, Pasture
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

sys.path.append("tests/generator/inspect")
from browser import InBrowser  # noqa: E402


class Page(InBrowser):
    def open(self, address="", tufts=3, **size):
        self.game = Pasture(self, tufts)
        self.visit(f"{self.game.address}#{address}", **size)

    def click(self, text, within="body"):
        self.until(
            lambda: self.find(within).find_element(
                By.XPATH, f".//*[(self::button or self::a) and normalize-space() = '{text}' and not(@disabled)]"
            )
        ).click()

    def shows(self, selector, text):
        self.until(lambda: any(text in item for item in self.texts(selector)))

    def editor(self, path):
        return self.find(f"main :is(input:not([type=range]), select)[aria-label='{path}']")

    def type_into(self, path, text):
        self.editor(path).send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)

    def becomes(self, entity, path, text):
        self.until(lambda: self.game.values(entity, open="memory.path:0")[path] == text)

    def test_a_person_finds_entities_and_walks_between_them(self):
        self.open(tufts=100_000)
        self.shows(".counts b", "100,003")
        self.photograph("inspector_world")
        self.find("#index a[href='#type=Tuft']").click()
        self.click("Last")
        self.shows("main .note", "99,951 to 100,000 of 100,000")
        self.photograph("inspector_list")
        self.find("#search").send_keys("bell", Keys.ENTER)
        self.shows("main .faint", "100 entities")
        self.find("#search").send_keys(Keys.ESCAPE, "doll", Keys.ENTER)
        self.shows("h1", "Sheep dolly")
        self.find("dd a").click()
        self.shows("h1", WOLF_ID)
        self.find("dd .chips a").click()
        self.shows("h1", "Cub")
        self.browser.back()
        self.shows("h1", WOLF_ID)
        self.assertEqual(
            self.script("return [window.broken, document.images.length, document.querySelector('#home').textContent]"),
            [None, 0, "pasture <i>"],
        )
        self.assertEqual(
            self.script(
                "return [...new Set(performance.getEntriesByType('resource').map(entry => entry.initiatorType))]"
            ),
            ["fetch"],
        )

    def test_a_person_edits_values_while_the_game_runs(self):
        self.open("0x1", height=1500)
        self.click("Resume")
        self.editor("living.hp").send_keys(Keys.CONTROL, "a", Keys.NULL, "55")
        eaten = int(self.editor("grazing.eaten").get_attribute("value"))
        self.until(lambda: int(self.editor("grazing.eaten").get_attribute("value")) > eaten + 20)
        self.press("5", Keys.ENTER)
        self.shows("#problem", "100")
        self.assertEqual(
            (self.editor("living.hp").get_attribute("value"), self.game.values("0x1")["living.hp"]), ("555", "10")
        )
        self.photograph("inspector_error")
        self.press(Keys.BACKSPACE, Keys.ENTER)
        self.becomes("0x1", "living.hp", "55")
        self.type_into("living.name", 'no: "<b>" #1')
        self.becomes("0x1", "living.name", 'no: "<b>" #1')
        Select(self.editor("living.likes")).select_by_visible_text("clover")
        self.becomes("0x1", "living.likes", "clover")
        self.editor("tagged").click()
        self.becomes("0x1", "living.marks", "[tagged]")
        self.editor("living.tame").click()
        self.becomes("0x1", "living.tame", "true")
        self.click("2 items")
        self.type_into("memory.path[1].x", "9")
        self.becomes("0x1", "memory.path[1].x", "9")
        self.click("0 items")
        self.type_into("memory.fears", "0x2: 4")
        self.becomes("0x1", "memory.fears", "{0x2: 4}")
        self.shows("main button", "remove")
        self.photograph("inspector_values")
        self.click("remove")
        self.becomes("0x1", "memory.fears", "{}")

    def test_a_person_sets_switches_and_makes_and_destroys_entities(self):
        self.open("0x1")
        self.click("Grant")
        self.shows(".why", "stunned")
        self.click("dead")
        self.until(lambda: self.texts("th button[aria-pressed=true]") == ["dead"])
        self.assertEqual(self.texts("th button:disabled"), ["grazing", "fleeing"])
        self.editor("memory is enabled").click()
        self.shows(".why", "disabled")
        self.click("Copy as scene YAML")
        self.shows("main pre", "state: dead")
        self.photograph("inspector_yaml")
        self.click("Clone")
        self.until(lambda: self.texts("h1 small") not in ([], ["0x1"]))
        self.click("Destroy")
        self.shows("main", "not alive")
        self.find("#index a[href='#type=Wolf']").click()
        self.click("Spawn one")
        self.shows("h1", "Wolf  0x")
        self.assertEqual([self.game.ask("entities", type=name)["count"] for name in ("Sheep", "Wolf")], [1, 2])

    def test_a_person_steps_both_ways_and_sees_changes_plots_and_events(self):
        self.open("0x1")
        self.find("[aria-label='Plot grazing.eaten']").click()
        self.find(".plot")
        for _ in range(3):
            self.click("Step")
        self.until(lambda: self.rows("changes")[1:] == [["grazing.eaten", "2", "3"]])
        self.assertEqual((self.texts(".changed code"), self.texts(".plot text")[:2]), (["eaten"], ["3", "0"]))
        self.click("Step back")
        self.until(
            lambda: self.rows("changes")[1:] == [["grazing.eaten", "1", "2"]]
            and self.texts(".plot text")[:2] == ["2", "0"]
        )
        self.click("World")
        self.shows(".plotted header", "Sheep 0x1grazing.eaten2")
        self.click("Changes")
        self.shows("main tr", "globals.day12")
        self.click("Globals")
        self.type_into("globals.day", "40")
        self.until(lambda: self.game.ask("globals")["values"][0]["text"] == "40")
        self.click("Events")
        self.shows("main td", 'says: "<b>baa</b> Sheep 0x9"')
        self.assertEqual(self.texts("main td a"), ["Sheep 0x1"])

    def test_a_phone_scrolls_only_down(self):
        self.open("0x1", width=390, height=1400)
        self.editor("living.hp")
        self.photograph("inspector_phone")
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 390)

    def test_a_real_game_is_watched_until_it_has_gone(self):
        game = self.enterContext(
            subprocess.Popen([BUILD / "examples/arcade", "--headless", "--inspect"], stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(game.kill)
        self.visit(game.stdout.readline().split()[-1], width=1200, height=800)
        self.shows("[data-anchor=time] td", "_all")
        self.photograph("inspector_arcade_world")
        self.click("Pause")
        self.shows("#controls", "Resume")
        frame = int(self.texts("#controls b")[0].split()[1].replace(",", ""))
        self.click("Globals")
        self.type_into("globals.frame", "9000")
        self.until(lambda: self.script("return document.activeElement.tagName") != "INPUT")
        self.click("Step")
        self.click("Changes")
        self.shows("main tr", "globals.frame90009001")
        self.click("Step back")
        self.shows("#controls b", f"Frame {frame:,}")
        self.find("#index a[href='#type=Alien']").click()
        self.click("Spawn one")
        self.shows(".why", "dying")
        self.photograph("inspector_arcade")

        game.send_signal(signal.SIGSTOP)
        self.shows("#absence", "not answering")
        game.send_signal(signal.SIGCONT)
        self.until(lambda: self.texts("#absence") == [""])
        game.kill()
        self.shows("#absence", "The game has gone")
        self.assertIn("Alien", self.texts("h1")[0])


if __name__ == "__main__":
    unittest.main()
