"""The JSON Schemas in yaml-language-server, which most editors use for YAML. It needs `npm ci` in this folder."""
# build: apart; needs $b/hasa
import json
import pathlib
import subprocess
import tempfile
import unittest

from support import ARMOURY, DEPOT, hasa

SERVER = "tests/generator/inspect/node_modules/.bin/yaml-language-server"
NO_NAMES = {"true", "false", "null"}


class Editor(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = pathlib.Path(folder.name)
        for kind in "schema", "scene", "mod":
            hasa("json-schema", ARMOURY, "--for", kind, "-o", cls.folder / f"{kind}.json")
        hasa("json-schema", DEPOT, "-o", cls.folder / "depot.json")
        cls.server = cls.enterClassContext(
            subprocess.Popen([SERVER, "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        cls.addClassCleanup(cls.server.kill)
        cls.serial = 0
        cls.call("initialize", {"rootUri": cls.folder.as_uri(), "capabilities": {"workspace": {"configuration": True}}})
        cls.send(method="initialized", params={})

    @classmethod
    def send(cls, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        cls.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        cls.server.stdin.flush()

    @classmethod
    def wait_for(cls, test):
        while True:
            length = int(cls.server.stdout.readline().split(b":")[1])
            cls.server.stdout.readline()
            message = json.loads(cls.server.stdout.read(length))
            if "method" in message and "id" in message:
                # The settings keep it from fetching catalogues of schemas.
                settings = {
                    "validate": True,
                    "completion": True,
                    "schemaStore": {"enable": False},
                    "kubernetesCRDStore": {"enable": False},
                }
                items = message["params"].get("items", [])
                cls.send(id=message["id"], result=[settings if item["section"] == "yaml" else {} for item in items])
            elif test(message):
                return message

    @classmethod
    def call(cls, method, params):
        cls.serial += 1
        cls.send(id=cls.serial, method=method, params=params)
        return cls.wait_for(lambda message: message.get("id") == cls.serial)["result"]

    def open(self, text):
        type(self).serial += 1
        uri = (self.folder / f"file{self.serial}.yaml").as_uri()
        self.send(
            method="textDocument/didOpen",
            params={"textDocument": {"uri": uri, "languageId": "yaml", "version": 1, "text": text}},
        )
        return uri

    def close(self, uri):
        self.send(method="textDocument/didClose", params={"textDocument": {"uri": uri}})

    def complaints(self, text):
        uri = self.open(text)
        found = self.wait_for(
            lambda message: message.get("method") == "textDocument/publishDiagnostics"
            and message["params"]["uri"] == uri
        )
        self.close(uri)
        return [(item["range"]["start"]["line"], item["message"]) for item in found["params"]["diagnostics"]]

    def offers(self, kind, path):
        """Each word of `path` is a key, one level deeper than the last.

        "key=value" stays on its level, and "-" starts an item.
        """
        text, depth, lead = f"# yaml-language-server: $schema={kind}.json", 0, ""
        for word in path.split():
            if word == "-":
                lead, depth = "- ", depth + 1
                continue
            key, _, value = word.partition("=")
            text += "\n" + "  " * (depth - bool(lead)) + lead + (f"{key}: {value}" if key != "_" else "")
            lead, depth = "", depth + (not value)
        lines = text.split("\n")
        uri = self.open(text + "\n")
        reply = self.call(
            "textDocument/completion",
            {"textDocument": {"uri": uri}, "position": {"line": len(lines) - 1, "character": len(lines[-1])}},
        )
        self.close(uri)
        return {item["label"].strip('"') for item in reply["items"]}

    def test_it_offers_the_projects_names_and_never_true_false_or_null(self):
        for kind, path, wanted in [
            ("schema", "_", "relations"),
            ("schema", "components C implements", "Guarding"),
            ("schema", "components C hooks", "restore"),
            ("schema", "components C fields f", "Weapon"),
            ("schema", "components C fields f type", "text"),
            ("schema", "components C fields f type=Weapon default", "rifle"),
            ("schema", "components C links l", "Gun"),
            ("schema", "entities E extends", "Armed"),
            ("schema", "entities E extends - _", "Armed"),
            ("schema", "entities E initial", "idle"),
            ("schema", "entities E children c", "Crate"),
            ("schema", "entities E parts p", "Bag"),
            ("schema", "entities E parts _", "hunter"),
            ("schema", "entities E parts p when", "angry"),
            ("schema", "entities E parts p when any", "angry"),
            ("schema", "entities E parts p type=Gun set _", "reload"),
            ("schema", "entities E parts gun set weapon", "sniper"),
            ("schema", "entities E parts gun set marks", "cursed"),
            ("schema", "entities E parts gun set effect _", "chain"),
            ("schema", "data Weapon entries club extends", "firearm"),
            ("schema", "data Weapon entries club _", "range"),
            ("schema", "relations R from", "Hunter"),
            ("schema", "queries Q states", "firing"),
            ("depot", "entities E props side", "blue"),
            ("depot", "entities E parts legs set heading _", "y"),
            ("scene", "entities - type", "Knight"),
            ("scene", "entities - type=Knight state", "firing"),
            ("scene", "entities - type=Knight parts _", "bag"),
            ("scene", "entities - type=Knight parts gun set weapon", "pistol"),
            ("scene", "entities - type=Knight relations _", "Hunts"),
            ("scene", "entities - type=Knight children squire parts _", "gun"),
            ("mod", "entities New extends", "Turret"),
            ("mod", "entities New extends=Crate parts bag set _", "coins"),
            ("mod", "entities Knight initial", "idle"),
            ("mod", "data Weapon entries rifle _", "versus"),
        ]:
            with self.subTest(f"{kind}: {path}"):
                offers = self.offers(kind, path)
                self.assertIn(wanted, offers)
                self.assertFalse(offers & NO_NAMES)

    def test_it_offers_only_what_can_stand_there(self):
        self.assertEqual(self.offers("schema", "entities E abstract"), {"true", "false"})
        self.assertFalse(self.offers("schema", "entities E doc") & NO_NAMES)
        self.assertNotIn("Armed", self.offers("scene", "entities - type"))
        self.assertNotIn("reload", self.offers("scene", "entities - type=Knight parts gun set _"))
        self.assertNotIn("hunter", self.offers("scene", "entities - type=Crate parts _"))

    def test_good_files_get_no_complaint(self):
        self.assertEqual(
            self.complaints(
                "# yaml-language-server: $schema=depot.json\n" + pathlib.Path(DEPOT).read_text(encoding="utf-8")
            ),
            [],
        )
        self.assertEqual(
            self.complaints(
                pathlib.Path(ARMOURY).read_text(encoding="utf-8").replace("armoury.schema.json", "schema.json")
            ),
            [],
        )
        self.assertEqual(
            self.complaints("$schema: schema.json\ntypes: {Switch: {enum: [true, null]}}\ncomponents: {Tag: }"), []
        )

    def test_mistakes_are_flagged_at_their_line(self):
        for kind, text, message in [
            ("schema", "entities: {E: {part: {}}}", "part is not allowed"),
            ("schema", "components: [A]", "Incorrect type"),
            ("scene", "entities: [{type: Crate, parts: {bag: {set: {coins: [100]}}}}]", "maximum of 99"),
            ("mod", "data: {Weapon: {entries: {rifle: {range: -1}}}}\nmod: m", "minimum of 0"),
        ]:
            with self.subTest(text):
                ((line, complaint),) = self.complaints(f"$schema: {kind}.json\n{text}")
                self.assertEqual(line, 1)
                self.assertIn(message, complaint)


if __name__ == "__main__":
    unittest.main()
