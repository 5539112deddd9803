"""The script that puts the benchmark's figures in the manual."""
# build: custom

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PAGE = """# Speed

<!-- figures: *:hasa *:hasa/entt -->
| workload | is | ns | ratio |
| --- | --- | --- | --- |
| `tick` | A `tick`. | 9 | 9 |

| other | table |
| --- | --- |
| `tick` | 9 |

<!-- figures: tick:*/hasa -->
| situation | ratio |
| --- | --- |
| `hasa_debug` | 9 |
"""
TIMES = (
    "tick\t100\thasa\t3\ntick\t100\tentt\t12\ntick\t100\thasa_debug\t21\ntick\t2000\thasa\t30\ntick\t2000\tentt\t20\n"
)


def report(times: str) -> tuple[subprocess.CompletedProcess[str], str, str]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, name) for name in ("times.tsv", "page.md", "chart.svg")]
        for path, text in zip(paths, (times, PAGE, "")):
            path.write_bytes(text.encode())
        command = [sys.executable, "-B", "bench/scripts/report.py", *map(str, paths)]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        return run, paths[1].read_text(), paths[2].read_text()


class Report(unittest.TestCase):
    def test_only_the_marked_figures_change(self) -> None:
        expected = PAGE.replace("| 9 | 9 |", "| 3.0 / 30 | 0.25 / 1.50 |").replace("debug` | 9", "debug` | 7.0")
        self.assertEqual(report(TIMES)[1], expected)
        self.assertEqual(report("\ufeff" + TIMES.replace("\n", "\r\n") + "\r\n")[1], expected)

    def test_the_chart_shows_wins_and_losses(self) -> None:
        chart = report(TIMES)[2]
        self.assertIn('"end">0.25<', chart)
        self.assertIn('"start">1.50<', chart)

    def test_bad_input_is_named_and_changes_nothing(self) -> None:
        for times, words in ((TIMES + "<b>\t1\thasa\t1\n", "times.tsv:6"), (TIMES.replace("debug", "x"), "page.md:15")):
            run, page, chart = report(times)
            self.assertEqual((run.returncode, page, chart), (1, PAGE, ""))
            self.assertIn(words, run.stderr)


if __name__ == "__main__":
    unittest.main()
