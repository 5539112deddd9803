"""The inspector's requests, guards and limits, against pasture.c."""
# build: needs $b/tests/runtime/inspector/pasture
import pathlib
import socket
import time
import unittest

from pasture import WOLF_ID, Pasture, Refused, wait_until


class Requests(unittest.TestCase):
    def test_entities_are_found_by_type_component_and_id_among_100_000(self):
        game = Pasture(self, tufts=100_000)
        self.assertEqual(
            {item["name"]: item["count"] for item in game.ask("status")["types"]},
            {"Sheep": 1, "Wolf": 1, "Cub": 1, "Tuft": 100_000},
        )
        for query, count, listed in [
            ({"type": "Tuft"}, 100_000, 50),
            ({"type": "Tuft", "from": 99_990}, 100_000, 10),
            ({"type": "Tuft", "from": 2**64 - 1}, 100_000, 0),
            ({"with": "Living"}, 2, 2),
            ({"with": "Ticking"}, 1, 1),
            ({"with": "Bell", "from": 60}, 100, 40),
            ({"id": "OLL"}, 1, 1),
        ]:
            reply = game.ask("entities", **query)
            self.assertEqual((reply["count"], len(reply["entities"])), (count, listed), query)
        pages = [game.ask("entities", **{"type": "Tuft", "from": first})["entities"] for first in (0, 49)]
        self.assertEqual(pages[0][49], pages[1][0])
        self.assertGreater(
            next(item["bytes"] for item in game.ask("status")["types"] if item["name"] == "Tuft"), 100_000 * 8
        )

    def test_families_and_relations_lead_both_ways(self):
        game = Pasture(self)
        sheep, wolf, cub = (game.ask("entity", entity=game.first(name)) for name in ("Sheep", "Wolf", "Cub"))
        self.assertEqual(wolf["entity"]["id"], WOLF_ID)
        self.assertEqual((wolf["children"], cub["ancestors"]), ([cub["entity"]], [wolf["entity"]]))
        self.assertEqual(
            (wolf["relations"][0]["target"], sheep["relations"][0]["sources"]), (sheep["entity"], [wolf["entity"]])
        )
        self.assertEqual(wolf["conditions"], [{"name": "hunting", "holds": True, "grants": 0}])
        self.assertEqual(
            game.ask("entities", relation="Hunts", target=sheep["entity"]["handle"])["entities"][0]["entity"],
            wolf["entity"],
        )
        self.assertEqual(game.ask("entities", parent=wolf["entity"]["handle"])["entities"][0]["entity"], cub["entity"])

    def test_switches_are_set_and_each_inactive_part_says_why(self):
        game = Pasture(self)
        sheep = game.first("Sheep")
        for route, query, reason in [
            ("grant", {"condition": "stunned"}, "stunned"),
            ("revoke", {"condition": "stunned"}, "^$"),
            ("disable", {"part": "grazing"}, "disabled"),
            ("enable", {"part": "grazing"}, "^$"),
            ("state", {"state": "dead"}, "dead"),
        ]:
            game.tell(route, entity=sheep, **query)
            self.assertRegex(game.ask("entity", entity=sheep)["parts"][2]["why_inactive"], reason)
        game.tell("sleep", entity=sheep)
        self.assertEqual([game.ask("entity", entity=sheep)[key] for key in ("next", "asleep")], [[], True])

    def test_every_kind_of_value_is_set_and_takes_back_its_own_text(self):
        game = Pasture(self)
        sheep, wolf = game.first("Sheep"), game.first("Wolf")
        for path, value, shown in [
            ("common.pos.x", "0.1", "0.1"),
            ("living.hp", "55", "55"),
            ("living.name", '"é\\n\\"😀"', 'é\n"😀'),
            ("living.mood", '"wary"', "wary"),
            ("living.marks", '{append: ["tagged"]}', "[tagged]"),
            ("living.likes", "clover", "clover"),
            ("living.tame", "true", "true"),
            ("living.mate", wolf, wolf),
            ("memory.path[1].y", "7", "7"),
            ("memory.gift", "{bell: true}", "{bell: true}"),
            ("memory.fears", f'{{"{wolf}": 9}}', f"{{{wolf}: 9}}"),
            ("memory.path", "[[5, 6]]", "[{x: 5, y: 6}]"),
        ]:
            with self.subTest(path):
                game.tell("set", value, entity=sheep, path=path)
                self.assertEqual(game.values(sheep, open="memory.path:0")[path], shown)
                before = game.report().hash
                game.tell("set", value if path == "living.name" else shown, entity=sheep, path=path)
                self.assertEqual(game.report().hash, before)
        self.assertEqual(game.values(sheep, open="a:0,memory.fears:0")[f"memory.fears {wolf}"], "9")
        game.tell("set", f'{{remove: ["{wolf}"]}}', entity=sheep, path="memory.fears")
        self.assertEqual(game.values(sheep)["memory.fears"], "{}")
        game.tell("set", "Moo", path="globals.motto")
        self.assertEqual(game.ask("globals")["values"][1]["text"], "Moo")

    def test_a_value_that_is_not_shown_whole_cannot_be_edited_whole(self):
        game = Pasture(self)
        sheep = game.first("Sheep")
        game.tell("set", "é" * 3000, entity=sheep, path="living.name")
        game.tell("set", str([[n, 0] for n in range(120)]), entity=sheep, path="memory.path")
        game.tell("set", str({"songs": ["baa"] * 17}), entity=sheep, path="memory.gift")
        rows = {
            row["path"]: row
            for part in game.ask("entity", entity=sheep, open="memory.path:100")["parts"]
            for row in part["values"]
        }
        self.assertEqual(
            [
                rows[path]["editor"]
                for path in ("living.name", "memory.path", "memory.gift", "memory.sprite", "memory.path[119].x")
            ],
            ["none", "none", "none", "none", "real"],
        )
        self.assertNotIn("memory.path[99].x", rows)

    def test_a_buffer_that_c_assigned_is_named_and_stops_the_recording_but_not_the_game(self):
        game = Pasture(self)
        game.report("assign")
        self.assertIn("C assignment", game.values(game.first("Sheep"))["memory.path"])
        game.step(2)
        self.assertIn("path", game.ask("status")["history"]["failure"])
        self.assertEqual(game.report("assign").errors, 0)

    def test_entities_are_spawned_cloned_copied_and_destroyed(self):
        game = Pasture(self)
        wolf = game.tell("spawn", type="Wolf")["entity"]
        game.tell("set", "77", entity=wolf, path="living.hp")
        clone = game.tell("clone", entity=wolf)["entity"]
        self.assertEqual((game.values(clone)["living.hp"], game.ask("entities", type="Cub")["count"]), ("77", 3))
        self.assertRegex(game.ask("yaml", entity=clone)["yaml"], r"(?s)type: Wolf.*hp: 77")
        game.tell("destroy", entity=wolf)
        self.assertEqual(
            (game.ask("entity", entity=wolf), game.ask("entities", type="Cub")["count"]), ({"entity": None}, 2)
        )

    def test_stepping_back_undoes_a_frame_with_its_events_and_samples(self):
        game = Pasture(self)
        sheep = game.first("Sheep")
        game.tell("plot", entity=sheep, path="grazing.eaten")
        game.tell("plot", path="globals.day")
        game.step(3)
        third = game.report()
        game.step()
        self.assertCountEqual(
            [[item[key] for key in ("handle", "path", "before", "after")] for item in game.ask("changes")["changes"]],
            [[None, "globals.day", "3", "4"], [sheep, "grazing.eaten", "3", "4"]],
        )
        self.assertEqual(game.ask("changes", entity=sheep)["count"], 1)
        self.assertEqual(
            [(item["frame"], item["text"]) for item in game.ask("events")["types"][0]["events"]],
            [(frame, f'who: Sheep {sheep}, says: "<b>baa</b> Sheep 0x9"') for frame in (4, 2)],
        )
        self.assertEqual([plot["samples"] for plot in game.ask("plots", since=2)["plots"]], [[2, 3, 4]] * 2)
        game.tell("back")
        self.assertEqual((game.report().hash, game.ask("status")["frame"]), (third.hash, 3))
        self.assertEqual([item["frame"] for item in game.ask("events")["types"][0]["events"]], [2])
        self.assertEqual(game.ask("plots")["plots"][0]["samples"], [0, 1, 2, 3])
        for _ in range(3):
            game.tell("back")
        self.assertRaisesRegex(Refused, "no earlier frame", game.tell, "back")

    def test_calls_are_timed_and_the_games_own_trace_still_hears_them(self):
        game = Pasture(self)
        game.step(5)
        (call,) = game.ask("timings")["calls"]
        self.assertEqual((call["name"], call["calls"], game.report().traced), ("pasture_ticking_tick_all", 1, 5))
        self.assertTrue(0 < call["mean"] <= call["longest"])

    def test_the_history_keeps_to_its_memory(self):
        game = Pasture(self, tufts=10_000, history_bytes=9_000_000)
        game.step(30)
        history = game.ask("status")["history"]
        self.assertTrue(1 < history["frames"] < 30 and history["bytes"] <= 9_000_000, history)
        for _ in range(history["frames"]):
            game.tell("back")
        self.assertEqual(game.ask("globals")["values"][0]["text"], str(30 - history["frames"]))
        game.tell("unrecord")
        game.step()
        self.assertEqual((game.ask("status")["history"]["bytes"], game.ask("changes")["known"]), (0, False))

    def test_what_a_frame_does_beyond_the_limits_is_counted(self):
        game = Pasture(self)
        flock = [game.tell("spawn", type="Sheep")["entity"] for _ in range(309)]
        for sheep in flock[:8]:
            game.tell("plot", entity=sheep, path="memory.path[1].x")
        self.assertRaisesRegex(Refused, "at most 8", game.tell, "plot", path="globals.day")
        game.tell("unplot", entity=flock[0], path="memory.path[1].x")
        game.tell("destroy", entity=flock[1])
        game.step(2)
        self.assertEqual([plot["samples"] for plot in game.ask("plots")["plots"]], [[None] * 3] + [[3] * 3] * 6)
        changes, (bleats,) = game.ask("changes"), game.ask("events")["types"]
        self.assertEqual(
            [changes["count"], len(changes["changes"]), bleats["emitted"], len(bleats["events"])], [310, 300, 309, 20]
        )

    def test_a_page_that_vanishes_leaves_the_game_running_and_unrecorded(self):
        game = Pasture(self)
        game.tell("plot", path="globals.day")
        game.step()
        idle = self.enterContext(socket.create_connection(("127.0.0.1", game.port), timeout=60))
        self.assertEqual(idle.recv(1), b"")
        wait_until(lambda: game.report().frames > 50)
        self.assertEqual((game.ask("status")["history"]["frames"], game.ask("plots")["plots"]), (0, []))
        self.assertGreater(game.report().traced, 50)


class Guards(unittest.TestCase):
    """After each, the world is as it was and the game has heard no error."""

    def setUp(self):
        self.game = Pasture(self)
        self.sheep = self.game.first("Sheep")
        self.before = self.game.report()
        self.destroy = f"{self.game.root}destroy?entity={self.sheep}"
        self.set_name = f"{self.game.root}set?entity={self.sheep}&path=living.name"

    def tearDown(self):
        self.assertEqual(self.game.report()[1::2], self.before[1::2])

    def connect(self, text=""):
        connection = self.enterContext(socket.create_connection(("127.0.0.1", self.game.port), timeout=60))
        connection.sendall(text.replace("HOST", f"Host: 127.0.0.1:{self.game.port}").replace("\n", "\r\n").encode())
        return connection

    @unittest.skipUnless(pathlib.Path("/proc/self/task").exists(), "it reads Linux's /proc")
    def test_it_listens_on_loopback_only_and_has_no_thread(self):
        lines = [
            line.split()
            for name in ("tcp", "tcp6")
            for path in pathlib.Path("/proc/net").glob(name)
            for line in path.read_text().splitlines()
        ]
        self.assertEqual(
            [words[1] for words in lines if words[3] == "0A" and words[1].endswith(f":{self.game.port:04X}")],
            [f"0100007F:{self.game.port:04X}"],
        )
        self.assertEqual(len(list(pathlib.Path(f"/proc/{self.game.process.pid}/task").iterdir())), 1)

    def test_it_wants_its_own_random_token(self):
        token, other = self.game.root.strip("/"), Pasture(self).root.strip("/")
        self.assertRegex(token, "^[0-9a-f]{32}$")
        for wrong in "", other, token[:-1], token + "0", token[:-1] + "g":
            for method, route in ("GET", ""), ("GET", "status"), ("POST", f"destroy?entity={self.sheep}"):
                status, _, text = self.game.http(method, f"/{wrong}/{route}")
                self.assertEqual((status, token in text), (403, False))

    def test_it_checks_host_and_origin(self):
        port = self.game.port
        for headers in [
            {"Host": f"example.test:{port}"},
            {"Host": f"127.0.0.1:{port}.example.test"},
            {"Host": "127.0.0.1"},
            {"Host": ""},
            {"Origin": "null"},
            {"Origin": "http://example.test"},
            {"Origin": f"http://127.0.0.1:{port + 1}"},
            {"Origin": f"https://127.0.0.1:{port}"},
        ]:
            self.assertEqual(self.game.http("POST", self.destroy, headers=headers)[0], 403, headers)
        self.assertIn(b" 403 ", self.connect(f"POST {self.destroy} HTTP/1.0\n\n").recv(100))
        for name in "127.0.0.1", "localhost":
            self.assertEqual(
                self.game.http(
                    "GET", self.game.root, headers={"Host": f"{name}:{port}", "Origin": f"http://{name}:{port}"}
                )[0],
                200,
            )

    def test_no_reply_lets_another_site_in(self):
        for method, route, wanted in (
            ("GET", "", 200),
            ("GET", "status", 200),
            ("OPTIONS", "status", 405),
            ("PUT", "status", 405),
            ("GET", "../status", 404),
        ):
            status, headers, _ = self.game.http(method, self.game.root + route)
            self.assertEqual(
                (status, [name for name in headers if name.lower().startswith("access-control")]), (wanted, [])
            )
            self.assertRegex(headers["Content-Security-Policy"], "default-src 'none'.*frame-ancestors 'none'")
        self.assertEqual(self.game.http("GET", self.destroy)[0], 404)

    def test_a_bad_request_says_why(self):
        sheep = self.sheep
        for route, body, query, message in [
            ("set", "101", {"entity": sheep, "path": "living.hp"}, "100"),
            ("set", "angry", {"entity": sheep, "path": "living.mood"}, "angry"),
            ("set", "[[9, 9], [oops]]", {"entity": sheep, "path": "memory.path"}, "oops"),
            ("set", "1", {"entity": sheep, "path": "living.lifespan"}, "lifespan"),
            ("set", "[" * 5000, {"entity": sheep, "path": "memory.path"}, ""),
            ("set", "a\0b", {"entity": sheep, "path": "living.name"}, "NUL"),
            ("set", "1", {"entity": sheep, "path": "living.hp\0x"}, "NUL"),
            ("set", "1", {"entity": "0", "path": "globals.day"}, "not alive"),
            ("destroy", "", {}, "not alive"),
            ("destroy", "", {"entity": sheep + "z"}, "whole number"),
            ("destroy", "", {"entity": "-1"}, "whole number"),
            ("destroy", "", {"entity": "9" * 30}, "whole number"),
            ("destroy", "", {"entity": "0xffffffffffffffff"}, "not alive"),
            ("state", "", {"entity": sheep, "state": "flying"}, "no state 'flying'"),
            ("state", "", {"entity": sheep, "state": "default"}, "default"),
            ("revoke", "", {"entity": sheep, "condition": "stunned"}, "stunned"),
            ("spawn", "", {"type": "Dog"}, "no type 'Dog'"),
            *[
                ("plot", "", {"entity": sheep, "path": path}, "no number")
                for path in ("living.name", "living", "memory.path[2].x", "memory.path[0", "living.hp.x", "a" * 999)
            ],
        ]:
            with self.subTest(f"{route} {query}"):
                self.assertRaisesRegex(Refused, f"(?s)^400 .*{message}", self.game.tell, route, body, **query)

    def test_a_request_has_limits(self):
        self.assertIn(
            b" 413 ", self.connect(f"POST {self.set_name} HTTP/1.1\nHOST\nContent-Length: 65537\n\n").recv(100)
        )
        self.assertEqual(self.game.http("POST", self.set_name, iter([b"a" * 40_000] * 2))[0], 413)
        self.game.tell("set", "Dolly".ljust(65536), entity=self.sheep, path="living.name")
        self.assertIn(b" 431 ", self.connect(f"POST {self.destroy} HTTP/1.1\nHOST\nX: {'a' * 32_700}").recv(100))

    def test_a_request_that_is_cut_short_does_nothing(self):
        for text in (
            f"POST {self.set_name} HTTP/1.1\nHOST\nContent-Length: 9\n\nMolly",
            f"POST {self.destroy} HTTP/1.1\nHOST\n",
        ):
            connection = self.connect(text)
            self.game.ask("status")
            connection.close()
        self.game.ask("status")

    def test_stalled_connections_stop_no_frame_and_only_so_many_are_taken(self):
        stalled = [
            self.connect(f"GET {self.game.root} HTTP/1.1\nHOST\n\n" * 300 if n < 2 else "GET /") for n in range(31)
        ]
        self.game.step(20)
        for _ in range(20):
            self.game.tell("back")
        self.game.report()
        stalled.append(self.connect("GET /"))
        waiting = self.connect(f"GET {self.game.root}status HTTP/1.1\nHOST\n\n")
        time.sleep(0.2)
        self.game.report()
        self.assertRaises(BlockingIOError, lambda: (waiting.setblocking(False), waiting.recv(100)))
        stalled[0].close()
        waiting.settimeout(60)
        self.assertIn(b" 200 ", waiting.recv(100))


if __name__ == "__main__":
    unittest.main()
