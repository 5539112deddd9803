#!/usr/bin/env python3
# build: apart; needs build/tests/runtime/wire/portable
"""Packs, hashes and fingerprints are the same bytes on Linux, Windows, WebAssembly and big-endian PowerPC."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / os.environ.get("HASA_BUILD", "build")
ADDONS_WITH_LIBRARIES = ("files", "inspector")
SOURCES = [
    *(path for path in sorted(ROOT.glob("runtime/*/*.c")) if path.parent.name not in ADDONS_WITH_LIBRARIES),
    ROOT / "tests/runtime/values/camp.c",
    ROOT / "tests/runtime/wire/packs.c",
    ROOT / "tests/runtime/wire/portable.c",
]
FOLDERS = [ROOT / "runtime", ROOT / "runtime/include", ROOT / "tests", BUILD / "objects/tests/runtime/values"]


def output_of(compiler: list[str], program: str, runner: list[str], shut_down: list[str] | None = None) -> str:
    with tempfile.TemporaryDirectory() as work:
        environment = dict(
            os.environ,
            WINEPREFIX=f"{work}/wine",
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
        )
        environment.pop("DISPLAY", None)
        flags = ["-std=c11", *(f"-I{folder}" for folder in FOLDERS), "-o", f"{work}/{program}"]
        subprocess.run([*compiler, *flags, *map(str, SOURCES), "-lm"], check=True)
        try:
            with open(f"{work}/printed", "wb") as printed:
                subprocess.run([*runner, f"{work}/{program}"], check=True, stdout=printed, env=environment, timeout=300)
        finally:
            if shut_down:
                subprocess.run(shut_down, check=False, env=environment)
        return Path(work, "printed").read_text()


class SameBytes(unittest.TestCase):
    native: str

    @classmethod
    def setUpClass(cls) -> None:
        cls.native = subprocess.check_output([BUILD / "tests/runtime/wire/portable"], text=True)

    def assert_native(self, printed: str) -> None:
        self.assertEqual(len(self.native.splitlines()), 9)
        self.assertEqual(printed.splitlines(), self.native.splitlines())

    def test_windows(self) -> None:
        # A server that Wine starts by itself may shut down between making the prefix and running the program.
        wine = ["sh", "-c", 'mkdir "$WINEPREFIX" && wineserver -p300 && exec wine "$0"']
        stop_wine = ["sh", "-c", "wineserver -k; wineserver -w"]
        self.assert_native(output_of(["x86_64-w64-mingw32-gcc"], "camp.exe", wine, stop_wine))

    def test_webassembly(self) -> None:
        self.assert_native(output_of(["emcc", "-sSINGLE_FILE"], "camp.js", ["node"]))

    def test_big_endian(self) -> None:
        self.assert_native(output_of(["powerpc-linux-gnu-gcc", "-static"], "camp", ["qemu-ppc"]))


if __name__ == "__main__":
    unittest.main()
