"""`hasa doc`'s page in headless Chromium. With HASA_SCREENSHOTS set to a folder, it leaves pictures there."""
# build: apart; needs build/benchmark/make_game
import json
import os
import pathlib
import shutil
import subprocess
import unittest

import yaml
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait
from support import BUILD, DEPOT, HOSTILE, InFolder, hasa, hostile_schema

FLAGS = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"

OVERLAPPING_BOXES = """
    const boxes = [...document.querySelectorAll('svg a rect')].map(rect => rect.getBoundingClientRect());
    return boxes.filter((a, i) => boxes.slice(0, i).some(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;"""


def large_schema():
    """The benchmark's 400 types, most of them in families, some with two parents."""
    schema = yaml.load(subprocess.check_output([BUILD / "benchmark/make_game", "schema", "400", "300"]), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    types = schema["entities"]
    for number, entity in enumerate(list(types.values())[:380]):
        parents = [f"Family{number * number % 23}"] + ["Flying"] * (number % 9 == 0)
        entity["extends"] = parents + ([entity["extends"]] if "extends" in entity else [])
    types.update({f"Family{n}": {"abstract": True, "extends": f"Faction{n % 3}"} for n in range(23)})
    types.update({f"Faction{n}": {"abstract": True, "extends": "Actor"} for n in range(3)}, Actor={"abstract": True}, Flying={"abstract": True})
    return schema


class Page(InFolder):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS.split() + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, schema, name="", width=1280, height=900):
        if isinstance(schema, dict):
            schema = self.write("game <b>.json", json.dumps(schema, indent=1))
        hasa("doc", schema, "-o", self.folder / "page.html")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get(f"{(self.folder / 'page.html').as_uri()}#{name}")

    def script(self, text, *arguments):
        return self.browser.execute_script(text, *arguments)

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        return self.script("return [...document.querySelectorAll(arguments[0])].map(item => item.textContent)", selector)

    def rows(self, title):
        return self.script("""const section = [...document.querySelectorAll('section')].find(item => item.firstChild.textContent === arguments[0]);
            return [...section.querySelectorAll('tr')].map(row => [...row.cells].map(cell => cell.textContent));""", title)

    def arrive_at(self, name):
        WebDriverWait(self.browser, 30, 0.05).until(lambda _: self.texts("h1") == [name])

    def go(self, name):
        self.script("location.hash = arguments[0]", name)
        self.arrive_at(name)

    def photograph(self, name):
        if "HASA_SCREENSHOTS" in os.environ:
            self.browser.save_screenshot(str(pathlib.Path(os.environ["HASA_SCREENSHOTS"], name + ".png")))

    def test_an_entity_type_shows_its_grid_machine_links_children_and_values(self):
        self.open(DEPOT, "Tank", height=1900)
        self.photograph("type")
        self.assertEqual(self.rows("Parts")[0][2:5], ["parked", "driving", "wrecked"])
        self.assertEqual([row[0] + "".join(row[2:5]) for row in self.rows("Parts")[1:]], ["plates○○○", "legs·○·", "flames○○○", "driver·○·", "trailer●●·"])
        self.assertCountEqual(self.texts("svg path title"), ["start", "parked → parked", "parked → driving", "parked → wrecked",
                                                        "driving → parked", "driving → wrecked", "wrecked → parked"])
        self.assertEqual(self.texts("svg .initial"), ["driving"])
        self.assertIn(["driver", "tow", "trailer"], self.rows("Links"))
        self.assertEqual(self.rows("Children")[1], ["gun", "Gun", "pos.x: 0.5 depot.yaml:69", "was cannon"])
        self.assertIn(["speed", "3", "depot.yaml:54"], self.rows("Values"))
        self.assertEqual(self.texts(".own td:first-child"), ["label", "heading.y", "route"])

    def test_a_component_shows_where_it_is_used(self):
        self.open(DEPOT, "Legs")
        self.photograph("component")
        self.assertEqual(self.rows("Used in")[1:], [["legs", "as Tracks", "Tank"], ["trailer", "a slot that takes it", "Tank"], ["legs", "", "Truck"]])

    def test_the_page_holds_the_whole_model_and_every_definition_has_a_view(self):
        self.open(DEPOT)
        self.assertEqual(json.loads(self.script("return JSON.stringify(model)")), json.loads(hasa("show", DEPOT, "--json")))
        names = self.texts("nav a")
        self.assertEqual(len(names), 17)
        for name in names:
            self.go(name)
            self.assertNotRegex(self.texts("main")[0], r"undefined|null|\[object")
        self.assertEqual(self.script("return performance.getEntriesByType('resource').length"), 0)

    def test_links_and_the_back_button_navigate(self):
        self.open("schemas/arcade.yaml", height=1200)
        self.photograph("overview")
        self.open(DEPOT, "Gone")
        self.browser.refresh()
        self.assertIn("This schema defines nothing named Gone.", self.texts(".note"))
        self.find("svg a[href='#Tank']").click()
        self.arrive_at("Tank")
        self.find("main a[href='#Tracks']").click()
        self.arrive_at("Tracks")
        self.browser.back()
        self.arrive_at("Tank")
        self.assertEqual(self.texts("nav [aria-current]"), ["Tank"])

    def test_search_finds_names_first_then_members_and_docs(self):
        self.open(DEPOT)
        for query, found in [("LEGS", "Legs Driver Tank Truck"), ("panzer", "Tank"), ("metres tra", "Tracks"), ("seed", "depot"), ("(.*", "")]:
            self.find("body").send_keys(Keys.ESCAPE, "/", query)
            self.assertEqual(self.script("return [...document.querySelectorAll('nav a')].map(a => a.firstChild.data)"), found.split())
        self.find("body").send_keys(Keys.ESCAPE, "/", "legs", Keys.DOWN, Keys.ENTER)
        self.arrive_at("Driver")
        self.photograph("search")

    def test_schema_text_stays_text(self):
        self.open(hostile_schema())
        self.assertEqual(self.texts("h1, p.doc"), ["game <b>", HOSTILE])
        for name, docs in [("constructor", 3), ("search", 2), ("toString", 2), ("Mood", 2)]:
            self.go(name)
            self.assertEqual(self.texts(".doc"), [HOSTILE] * docs)
        self.find("#search").send_keys("<img")
        self.assertEqual(len(self.texts("nav a")), 5)
        self.assertEqual(self.script("return [window.broken, document.scripts.length, document.images.length]"), [None, 2, 0])

    def test_an_empty_schema_has_a_page(self):
        self.open({"prefix": "game"})
        self.assertEqual(self.texts("h1, h2"), ["game <b>"])

    def test_a_phone_scrolls_only_down_and_has_the_index_behind_a_button(self):
        self.open(DEPOT, "Tank", width=390, height=1400)
        self.photograph("phone")
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 390)
        self.assertFalse(self.find("nav").is_displayed())
        self.find("#menu").click()
        self.find("nav a[href='#Truck']").click()
        self.arrive_at("Truck")
        self.assertFalse(self.find("nav").is_displayed())

    def test_400_types_are_each_drawn_once_and_apart_in_under_5_mb(self):
        schema = large_schema()
        self.open(schema, width=1600, height=1400)
        self.photograph("large")
        self.assertLess((self.folder / "page.html").stat().st_size, 5_000_000)
        self.assertCountEqual(self.texts("section:first-of-type :is(svg text, .chips a)"), schema["entities"])
        self.assertEqual(self.script(OVERLAPPING_BOXES), 0)
        self.assertLess(self.script("return document.body.scrollHeight"), 6000)
        name = list(schema["entities"])[399]
        self.find("#search").send_keys(name, Keys.ENTER)
        self.arrive_at(name)
        self.photograph("large_type")
        self.assertGreater(len(self.rows("Parts")), 20)
        self.go(next(iter(schema["components"])))
        self.photograph("large_component")

    def test_only_hasas_own_page_is_replaced(self):
        self.write("index.html", "<p>Mine</p>")
        self.assertFails("will not overwrite", "doc", os.path.abspath(DEPOT), "-o", "index.html")


if __name__ == "__main__":
    unittest.main()
