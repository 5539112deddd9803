"""`hasa doc`'s page in headless Chromium."""
# build: apart; needs $b/hasa
import json
import os
import random
import unittest

from browser import InBrowser
from selenium.webdriver.common.keys import Keys
from support import ARMOURY, DEPOT, HOSTILE, InFolder, hasa, hostile_schema

OVERLAPPING_BOXES = """
    const boxes = [...document.querySelectorAll('svg a rect')].map(rect => rect.getBoundingClientRect());
    return boxes.filter((a, i) => boxes.slice(0, i).some(b => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)).length;"""


TOP_LEFT = "const box = document.querySelector(arguments[0]).getBoundingClientRect(); return [box.top, box.left]"


def large_schema():
    """307 types in families, some with two parents. 114 have a Body, Cart is large, and Boss has a dense state machine."""
    draw = random.Random(1)
    states = "idle patrol alert chase attack flee stunned dying dead".split()
    components = {f"Trait{n}": {"fields": {"rate": {"type": "int", "default": 1}, "reach": "float"}} for n in range(120)}
    components["Body"] = {"fields": {"mass": {"type": "float", "default": 1}, "color": {"type": "uint32_t", "default": "0xf0443a"}, "drag": "float"}}

    def traits(count, masked=False):
        return {f"trait{n}": {"type": f"Trait{n}", "set": {"rate": draw.randrange(1, 200)}, **({"active_in": draw.sample(states, 4)} if masked else {})}
                for n in draw.sample(range(120), count)}

    types = {"Actor": {"abstract": True}, "Flying": {"abstract": True}, "Heavy": {"abstract": True, "parts": {"body": {"type": "Body", "set": {"mass": 50}}}}}
    types.update({f"Family{n}": {"abstract": True, "extends": "Actor"} for n in range(23)})
    for n in range(279):
        own = {"body": {"set": {"mass": draw.randrange(1, 300)}}} if n < 113 and n % 3 else {}
        types[f"Unit{n}"] = {"extends": [f"Family{n * n % 23}"] + ["Heavy"] * (n < 113) + ["Flying"] * (n % 9 == 0), "parts": {**traits(12), **own}}
    types["Cart"] = {"extends": "Heavy", "parts": {**traits(60), "body": {"set": {"mass": 12.5}}}}
    types["Boss"] = {"states": states, "parts": traits(60, masked=True),
                     "transitions": {state: sorted({*draw.sample(states, 4), following}) for state, following in zip(states, states[1:])}}
    return {"prefix": "game", "components": components, "entities": types}


class Page(InBrowser, InFolder):
    def open(self, schema, name="", **size):
        if isinstance(schema, dict):
            schema = self.write("game <b>.json", json.dumps(schema, indent=1))
        hasa("doc", schema, "-o", self.folder / "page.html")
        self.visit(f"{(self.folder / 'page.html').as_uri()}#{name}", **size)

    def go(self, name):
        self.script("location.hash = arguments[0]", name)
        self.arrive_at(name)

    def results(self, query):
        self.press(Keys.ESCAPE)
        self.script("document.activeElement.blur()")
        self.press("/", query)
        return self.script("return [...document.querySelectorAll('#index a')].map(a => [a.firstChild.data, a.lastChild.textContent])")

    def assertInView(self, selector):
        self.assertTrue(self.script("""const element = document.querySelector(arguments[0]), box = element.getBoundingClientRect();
            return element.contains(document.elementFromPoint(box.left + 8, box.top + 8))""", selector), selector)

    def test_an_entity_type_shows_its_grid_machine_links_children_and_values(self):
        self.open(DEPOT, "Tank", height=1900)
        self.photograph("type")
        self.assertEqual(self.rows("state-grid")[0][1:4], ["parked", "driving", "wrecked"])
        self.assertEqual(["".join(row[:4]) for row in self.rows("state-grid")[1:]], ["plates○○○", "legs·○·", "flames○○○", "driver·○·", "trailer●●·"])
        self.assertCountEqual(self.texts("svg path title"), ["start", "parked → parked", "parked → driving", "parked → wrecked",
                                                        "driving → parked", "driving → wrecked", "wrecked → parked"])
        self.assertEqual(self.texts("svg .initial"), ["driving"])
        self.assertIn(["driver", "tow", "trailer"], self.rows("links"))
        self.assertEqual(self.rows("children")[1], ["gun", "Gun", "common.pos.x: 0.5 depot.yaml:69", "was cannon"])
        self.assertIn(["speed", "3", "Vehicle depot.yaml:54"], self.rows("parts/legs"))
        self.assertEqual(self.texts(".own td:first-child"), ["label", "heading.y", "route"])

    def test_an_abstract_ancestor_shows_what_it_contributes(self):
        self.open(DEPOT, "Vehicle")
        self.assertEqual(["".join(row[:4]) for row in self.rows("state-grid")[1:]], ["legs·○·", "flames○○○", "horn●●●"])
        self.assertEqual(self.texts(".own td:first-child"), ["speed"])

    def test_a_component_compares_its_values_across_types(self):
        self.open(large_schema(), "Body")
        self.assertEqual(len(self.rows("used-in")), 1 + 114)
        self.assertEqual(self.rows("used-in")[:3], [["Entity type", "Part", "mass", "color", "drag"], ["Cart", "body", "12.5Cart", "0xf0443adefault", "0default"],
                                                    ["Unit0", "body", "50Heavy", "0xf0443adefault", "0default"]])
        for descending in False, True:
            self.find("[data-anchor=used-in] th:nth-child(3) button").click()
            masses = [float(text) for text in self.texts("[data-anchor=used-in] td:nth-child(3) .value")]
            self.assertEqual(masses, sorted(masses, reverse=descending))
        self.photograph("component")
        self.open(DEPOT, "Legs")
        self.assertEqual([row[:2] for row in self.rows("used-in")[1:]], [["Tank", "legs as Tracks"], ["Truck", "legs"]])
        self.assertEqual(self.texts("[data-anchor=slots-that-take-it] a"), ["Tank.trailer"])

    def test_a_data_table_compares_its_entries(self):
        self.open(ARMOURY, "Weapon/entries/sniper")
        self.photograph("data")
        self.assertEqual(self.texts(".target td")[1:], ["rifle", "1e2sniper", "0xf0443adefault", "{wood: 50, steel: 20}sniper", "[{damage: 10}]rifle"])
        self.find("[data-anchor=entries] th:nth-child(3) button").click()
        self.assertEqual(self.texts("[data-anchor=entries] td:first-child a"), ["firearm", "rifle", "pistol", "sniper"])

    def test_a_long_table_comes_a_page_at_a_time(self):
        self.open({"prefix": "game", "data": {"Frame": {"fields": {"tics": "int64_t"}, "entries": {f"f{n}": {"tics": -n} for n in range(10_000)}}}}, "Frame/entries/f7777")
        self.assertInView(".target td")
        self.assertEqual((self.texts(".target .value"), self.texts(".buttons .note")), (["-7777"], ["7,601 to 7,800 of 10,000"]))
        self.find("th:nth-child(2) button").click()
        self.assertEqual(self.texts(".paged .value")[:2], ["-9999", "-9998"])

    def test_props_and_a_childs_changes_are_shown(self):
        self.open(ARMOURY, "Knight", height=1500)
        self.photograph("props")
        self.assertEqual(self.rows("parts/gun")[0], ["reload prop", "2", "Armed armoury.yaml:59"])
        self.assertEqual(self.texts("[data-anchor=children] td div code"), ["state: firing", "gun.enabled: false", "gun.weapon: pistol", 'crate.bag.label: "Spares"'])

    def test_the_page_holds_the_whole_model_and_every_definition_has_a_view(self):
        for schema, count in (DEPOT, 17), (ARMOURY, 19):
            self.open(schema)
            self.assertEqual(json.loads(self.script("return JSON.stringify(model)")), json.loads(hasa("show", schema, "--json")))
            names = self.texts("#index a")
            self.assertEqual(len(names), count)
            for name in names:
                self.go(name)
                self.assertNotRegex(self.texts("main")[0], r"undefined|null|\[object")
            self.assertEqual(self.script("return performance.getEntriesByType('resource').length"), 0)

    def test_the_keyboard_reaches_the_content_at_once(self):
        self.open(large_schema(), "Cart")
        self.script("document.querySelector('#index a[href=\"#Boss\"]').focus()")
        self.press(Keys.ENTER, Keys.TAB)
        self.assertEqual(self.texts("h1"), ["Boss"])
        self.assertTrue(self.script("return document.querySelector('main').contains(document.activeElement)"))
        self.script("document.querySelector('#home').focus()")
        self.find("#home").send_keys(Keys.SHIFT, Keys.TAB)
        self.assertInView("#skip")
        self.press(Keys.ENTER)
        self.assertEqual(self.script("return [document.activeElement.id, location.hash]"), ["page", "#Boss"])

    def test_a_grids_names_and_headings_stay_while_it_scrolls(self):
        self.open(large_schema(), "Boss/state-grid", width=390, height=760)
        self.assertEqual(self.script("const card = document.querySelector('.target .scrolls'); card.scrollTo(300, 600); return [card.scrollLeft, card.scrollTop]"), [300, 600])
        self.photograph("phone_grid")
        self.assertInView(".target th:nth-child(9)")
        self.assertInView(".target tbody tr:nth-child(25) td:first-child")
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 390)

    def test_back_and_reload_return_to_the_same_place(self):
        self.open(large_schema(), "Body", height=600)
        self.find("[data-anchor=used-in] th:nth-child(3) button").click()
        self.script("document.querySelector('[data-anchor=used-in] .scrolls').scrollTop = 2000; scrollTo(0, 380)")
        link = "[data-anchor=used-in] tbody tr:nth-child(44) a"
        name, before = self.texts(link)[0], self.script(TOP_LEFT, link)
        self.find(link).click()
        self.arrive_at(name)
        self.assertInView("[data-anchor='parts/body']")
        self.browser.back()
        self.arrive_at("Body")
        self.assertEqual((self.script("return document.activeElement.textContent"), self.script(TOP_LEFT, link)), (name, before))
        self.browser.refresh()
        self.assertEqual(self.script("return scrollY"), 380)

    def test_a_large_type_links_to_its_sections_and_parts(self):
        self.open(large_schema(), "Cart")
        self.photograph("large_type")
        self.assertEqual(self.texts(".contents a"), ["Parts and values", "Inheritance"])
        self.assertLess(self.script(TOP_LEFT, ".records")[0], 600)
        last = self.texts(".chips.few a")[-1]
        self.find(".chips.few a:last-child").click()
        self.assertEqual(self.script("return location.hash"), f"#Cart/parts/{last}")
        self.assertInView(f"[data-anchor='parts/{last}']")

    def test_search_finds_a_value(self):
        self.open(large_schema())
        self.assertEqual(self.results("cart mass"), [["Cart", "body.mass = 12.5"]])
        self.press(Keys.ENTER)
        self.assertEqual(self.texts(".target td")[:2], ["mass", "12.5"])
        self.assertInView(".target")
        self.photograph("search")
        self.open(ARMOURY)
        self.assertEqual(self.results("sniper range"), [["Weapon.sniper", "range = 1e2"]])

    def test_a_dense_state_machine_has_a_legend_and_its_transitions_as_text(self):
        schema = large_schema()
        self.open(schema, "Boss", height=1100)
        rows = {row[0].split()[0]: row[1].split(", ") for row in self.rows("states")[1:]}
        self.assertEqual({state: sorted(names) for state, names in rows.items()}, {**schema["entities"]["Boss"]["transitions"], "dead": ["nothing"]})
        self.assertIn("the initial state", self.texts(".legend")[0])
        self.script("document.querySelector('svg .initial').focus()")
        self.assertEqual(self.texts(".traced title"), [f"idle → {name}" for name in rows["idle"]])
        self.photograph("machine")

    def test_links_and_the_back_button_navigate(self):
        self.open("schemas/arcade.yaml", height=1200)
        self.photograph("overview")
        self.open(DEPOT, "Gone")
        self.assertIn("This schema defines nothing named Gone.", self.texts(".note"))
        self.find("svg a[href='#Tank']").click()
        self.arrive_at("Tank")
        self.find("main a[href='#Tracks']").click()
        self.arrive_at("Tracks")
        self.browser.back()
        self.arrive_at("Tank")
        self.assertEqual(self.texts("#index [aria-current]"), ["Tank"])

    def test_search_finds_names_first_then_members_and_docs(self):
        self.open(DEPOT)
        for query, found in [("LEGS", "Legs Driver Tank Truck Vehicle"), ("panzer", "Tank"), ("metres tra", "Tracks"), ("seed", "depot"), ("(.*", "")]:
            self.assertEqual([name for name, _ in self.results(query)], found.split())
        self.results("legs")
        self.press(Keys.DOWN, Keys.ENTER)
        self.arrive_at("Driver")

    def test_schema_text_stays_text(self):
        self.open(hostile_schema())
        self.assertEqual(self.texts("h1, p.doc"), ["game <b>", HOSTILE])
        for name, docs in [("constructor", 3), ("search", 2), ("toString", 2), ("Mood", 2)]:
            self.go(name)
            self.assertEqual(self.texts(".doc"), [HOSTILE] * docs)
        self.find("#search").send_keys("<img")
        self.assertEqual(len(self.texts("#index a")), 5)
        self.assertEqual(self.script("return [window.broken, document.scripts.length, document.images.length]"), [None, 2, 0])

    def test_an_empty_schema_has_a_page(self):
        self.open({"prefix": "game"})
        self.assertEqual(self.texts("h1, h2"), ["game <b>"])

    def test_a_phone_scrolls_only_down_and_has_the_index_behind_a_button(self):
        self.open(DEPOT, "Tank", width=390, height=1400)
        self.photograph("phone")
        self.assertLessEqual(self.script("return document.documentElement.scrollWidth"), 390)
        self.assertFalse(self.find("#index").is_displayed())
        self.find("#menu").click()
        self.find("#index a[href='#Truck']").click()
        self.arrive_at("Truck")
        self.assertFalse(self.find("#index").is_displayed())

    def test_307_types_are_each_drawn_once_and_apart_in_under_5_mb(self):
        schema = large_schema()
        self.open(schema, width=1600, height=1400)
        self.photograph("large")
        self.assertLess((self.folder / "page.html").stat().st_size, 5_000_000)
        self.assertCountEqual(self.texts("section:first-of-type :is(svg text, .chips a)"), schema["entities"])
        self.assertEqual(self.script(OVERLAPPING_BOXES), 0)
        self.assertLess(self.script("return document.body.scrollHeight"), 6000)
        self.assertEqual(len(schema["entities"]), 307)

    def test_only_hasas_own_page_is_replaced(self):
        self.write("index.html", "<p>Mine</p>")
        self.assertFails("will not overwrite", "doc", os.path.abspath(DEPOT), "-o", "index.html")


if __name__ == "__main__":
    unittest.main()
