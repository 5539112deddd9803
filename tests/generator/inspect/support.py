"""What the tests of generator/inspect/ share. They run from the repository's root."""
import os
import pathlib
import subprocess
import tempfile
import unittest

BUILD = pathlib.Path(os.environ.get("HASA_BUILD", "build")).resolve()
DEPOT = "tests/generator/inspect/depot.yaml"
ARMOURY = "tests/generator/inspect/armoury.yaml"
HOSTILE = '</script><script>window.broken = 1</script><!-- <img src=x onerror="window.broken = 1"> &amp; \\ {{x}} é😀\u2028\x1b[31m'


def run(*words, cwd=None):
    return subprocess.run([BUILD / "hasa", *words], cwd=cwd, capture_output=True, encoding="utf-8", check=False)


def hasa(*words, cwd=None):
    """The output of a call that must succeed."""
    result = run(*words, cwd=cwd)
    assert result.returncode == 0, result.stderr
    return result.stdout


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = pathlib.Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def assertFails(self, message, *words):
        result = run(*words, cwd=self.folder)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertIn(message, result.stderr)


def hostile_schema():
    """HOSTILE wherever a schema takes text, and names that mean something to JavaScript or to the page."""
    return {
        "prefix": "game",
        "doc": HOSTILE,
        "types": {"Mood": {"doc": HOSTILE, "enum": [{"calm": {"doc": HOSTILE}}]}},
        "interfaces": {"toString": {"doc": HOSTILE, "methods": {"say": {"doc": HOSTILE}}}},
        "components": {"search": {"doc": HOSTILE, "fields": {"text": {"type": "string", "default": HOSTILE, "doc": HOSTILE}}}},
        "entities": {
            "constructor": {
                "doc": HOSTILE,
                "states": [{"valueOf": {"doc": HOSTILE}}, "length"],
                "parts": {"sign": {"type": "search", "doc": HOSTILE}},
            }
        },
    }
