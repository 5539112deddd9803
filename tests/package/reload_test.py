"""The project of `hasa init --reload`, rebuilt while its host runs."""

# build: plain; needs build/package/all
import pathlib
import queue
import re
import subprocess
import tempfile
import threading
import unittest

HASA = pathlib.Path("build/hasa").resolve()
POSITION = re.compile(r"version (\d+): the Hero is at (\S+)")


class Reload(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory(prefix="hasa reload ")))
        self.shell(f"'{HASA}' init --reload .")
        self.edit("host.c", "FRAME_MILLISECONDS = 250", "FRAME_MILLISECONDS = 20")
        self.edit("game.yaml", "default: 6", "default: 1000000")
        self.edit("build.ninja", "optimise = -O2 -flto=auto", "optimise = -Wpedantic -Wconversion -Werror")

    def shell(self, command):
        run = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)

    def edit(self, name, old, new):
        path = self.folder / name
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new))

    def start(self, program):
        self.host = subprocess.Popen(
            [program], cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        self.enterContext(self.host)
        self.addCleanup(self.host.kill)
        self.lines = queue.Queue()
        threading.Thread(target=self.read_lines, daemon=True).start()
        self.position = 0.0

    def read_lines(self):
        for line in self.host.stdout:
            self.lines.put(line)
        self.lines.put("")

    def wait_for(self, text):
        """Gives the messages up to the line with this text. The hero never jumps meanwhile."""
        messages = ""
        for _ in range(20000):
            line = self.lines.get(timeout=60)
            self.assertTrue(line, "the host has ended: " + messages)
            if found := POSITION.match(line):
                self.step = float(found[2]) - self.position
                self.position = float(found[2])
                self.assertTrue(0 < self.step < 0.2, line)
            else:
                messages += line
            if text in line:
                return messages
        self.fail(f"no line holds {text}: {messages}")

    def stop(self):
        self.host.terminate()
        self.assertEqual(self.host.wait(timeout=60), 0)

    def test_code_and_layout_change_and_the_world_is_kept(self):
        self.shell("ninja")
        self.start("build/game")
        self.wait_for("version 1")
        self.assertAlmostEqual(self.step, 0.04, delta=0.005)

        self.edit("behaviour.c", "walker->speed * dt", "walker->pace * walker->boost * dt")
        self.edit("game.yaml", "speed: {type: float,", "pace: {type: double, was: speed,")
        self.edit("game.yaml", "      pace:", "      boost: {type: int16_t, default: 3}\n      pace:")
        self.edit("game.yaml", "set: {speed: 2}", "set: {pace: 50}")
        self.edit("game.yaml", "x: {type: float", "x: {type: double")
        self.shell("ninja")
        self.wait_for("version 2")
        self.assertAlmostEqual(self.step, 0.12, delta=0.005)

        self.edit("game.yaml", "      boost: {type: int16_t, default: 3}\n", "")
        self.edit("behaviour.c", "walker->boost", "4")
        self.shell("ninja")
        self.assertIn("'boost'", self.wait_for("the old code keeps running"))
        self.wait_for("version 2")

        library = self.folder / "build/game.so"
        library.write_bytes(library.read_bytes()[:9000])
        self.assertIn("half-written", self.wait_for("the old code keeps running"))
        self.wait_for("version 2")

        self.edit("game.yaml", "    hooks: deactivate\n", "    hooks: deactivate\n    retired: boost\n")
        self.shell("ninja")
        self.wait_for("version 3")
        self.assertAlmostEqual(self.step, 0.16, delta=0.005)
        self.stop()
        self.assertEqual(list(self.folder.glob("build/game.so.*")), [])

    def test_cmake_builds_the_same(self):
        self.shell("cmake -B out -G Ninja -DCMAKE_BUILD_TYPE=Debug && cmake --build out --target game_library")
        self.start("out/game")
        self.wait_for("version 1")
        self.edit("behaviour.c", "walker->speed * dt", "walker->speed * dt * 2")
        self.shell("cmake --build out --target game_library")
        self.wait_for("version 2")
        self.assertAlmostEqual(self.step, 0.08, delta=0.005)
        self.stop()


if __name__ == "__main__":
    unittest.main()
