"""usage: report.py TSV PAGE CHART

Rewrites the figures in a Markdown page's tables, and draws an SVG chart, from the output of `bench --tsv`.

A comment before a table says what its last columns hold, as in

    <!-- figures: *:hasa *:hasa/entt -->

`WORKLOAD:A` is a contender's figure, and `WORKLOAD:A/B` its ratio to another's. `*` stands for the name in the row's
first backticks, and `other` for a workload's only peer. A cell has a figure for each size that was measured.
"""

import math
import re
import sys
from pathlib import Path

Figures = dict[tuple[str, str], dict[int, float]]  # by workload and contender, then by size

PEER = "entt"
LABEL_WIDTH, PANEL_WIDTH, TOP, ROW_HEIGHT, OCTAVE_WIDTH = 120, 330, 76, 18, 32
OCTAVES = range(-5, 4)


class BadInput(Exception):
    pass


def read_figures(path: Path) -> Figures:
    figures: Figures = {}
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        row = re.fullmatch(r"(\w+)\t(\d+)\t(\w+)\t(-?\d+(?:\.\d+)?)\s*", line, re.ASCII)
        if row:
            figures.setdefault((row[1], row[3]), {})[int(row[2])] = float(row[4])
        elif line.strip():
            raise BadInput(f"{path}:{number}: this is not 'workload size contender figure' with tabs")
    return figures


def look_up(figures: Figures, column: str) -> dict[int, float]:
    workload, contenders = column.split(":")
    peers = [contender for name, contender in figures if name == workload and contender != "hasa"]
    contenders = contenders.replace("other", peers[0] if len(peers) == 1 else "none")
    contender, _, peer = contenders.partition("/")
    ours = figures.get((workload, contender), {})
    if not peer:
        return ours
    theirs = figures.get((workload, peer), {})
    return {size: ours[size] / theirs[size] for size in ours if theirs.get(size)}


def rounded(figure: float) -> str:
    decimals = 0 if figure >= 9.95 else 1 if figure >= 2 else 2 if figure >= 0.02 else 3
    return f"{figure:,.{decimals}f}"


def fill_row(figures: Figures, line: str, columns: list[str]) -> str | None:
    """Gives None if nothing in the row was measured."""
    name = line.split("`")[1]
    found = [look_up(figures, column.replace("*", name)) for column in columns]
    cells = [" / ".join(rounded(sizes[size]) for size in sorted(sizes)) for sizes in found]
    kept = [cell.strip() for cell in line.strip()[1:-1].split("|")][: -len(columns)]
    return f"| {' | '.join(kept + cells)} |" if any(found) else None


def fill_page(figures: Figures, path: Path) -> str:
    lines = path.read_text(encoding="utf-8").splitlines()
    columns: list[str] = []
    in_body = False
    for number, line in enumerate(lines):
        if marker := re.fullmatch(r"<!-- figures: (.*) -->", line):
            columns, in_body = marker[1].split(), False
        elif not line.startswith("|"):
            columns = [] if in_body else columns
        elif line.startswith("| ---"):
            in_body = True
        elif columns and in_body:
            row = fill_row(figures, line, columns)
            if row is None:
                raise BadInput(f"{path}:{number + 1}: nothing in this row was measured")
            lines[number] = row
    return "\n".join(lines) + "\n"


def x_of(panel: int, ratio: float) -> float:
    octaves = min(max(math.log2(ratio), OCTAVES[0]), OCTAVES[-1])
    return LABEL_WIDTH + panel * PANEL_WIDTH + 36 + (octaves - OCTAVES[0]) * OCTAVE_WIDTH


def draw_axis(panel: int, size: int, height: int) -> list[str]:
    middle = x_of(panel, 0.5)
    shapes = [f'<text x="{middle:.0f}" y="{TOP - 28}" font-weight="bold" text-anchor="middle">{size:,} entities</text>']
    for octave in OCTAVES:
        x = x_of(panel, 2.0**octave)
        label = f"1/{2**-octave}" if octave < 0 else 2**octave
        shapes.append(f'<path d="M{x:.0f} {TOP - 6}v{height + 6}" stroke="{"#e8e8e8" if octave else "#222"}"/>')
        shapes.append(f'<text x="{x:.0f}" y="{TOP - 11}" font-size="10" text-anchor="middle">{label}</text>')
    return shapes


def draw_bar(panel: int, y: int, ratio: float) -> str:
    one, end = x_of(panel, 1), x_of(panel, ratio)
    colour, anchor, gap = ("#0072b2", "end", -4) if ratio < 1 else ("#d55e00", "start", 4)
    return (
        f'<rect x="{min(one, end):.1f}" y="{y + 2}" width="{max(abs(end - one), 1):.1f}" height="12" fill="{colour}"/>'
        f'<text x="{end + gap:.1f}" y="{y + 12}" font-size="10" text-anchor="{anchor}">{rounded(ratio)}</text>'
    )


def draw_chart(figures: Figures) -> str:
    """A panel for each of the first workload's sizes. A workload with a size of its own is left out."""
    timed = [name for name, contender in figures if contender == PEER and not re.match("bytes_|seconds_", name)]
    ratios = {workload: found for workload in timed if (found := look_up(figures, f"{workload}:hasa/{PEER}"))}
    if not ratios:
        raise BadInput(f"no workload has a time for both hasa and {PEER}")
    sizes = sorted(next(iter(ratios.values())))
    rows = sorted((name for name in ratios if sizes[0] in ratios[name]), key=lambda name: ratios[name][sizes[0]])
    width, height = LABEL_WIDTH + len(sizes) * PANEL_WIDTH, len(rows) * ROW_HEIGHT
    shapes = [shape for panel, size in enumerate(sizes) for shape in draw_axis(panel, size, height)]
    for row, workload in enumerate(rows):
        y = TOP + row * ROW_HEIGHT
        shapes.append(f'<text x="10" y="{y + 12}">{workload}</text>')
        found = ratios[workload]
        shapes += [draw_bar(panel, y, found[size]) for panel, size in enumerate(sizes) if size in found]
    title = "hasa's time divided by EnTT's"
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{TOP + height + 10}" role="img" '
            f'viewBox="0 0 {width} {TOP + height + 10}" font-family="sans-serif" font-size="12" fill="#222">',
            f'<title>{title}</title><rect width="100%" height="100%" fill="#fff"/>',
            f'<text x="10" y="22" font-size="14">{title}. Left of 1, hasa is faster.</text>',
            *shapes,
            "</svg>\n",
        ]
    )


def main(arguments: list[str]) -> int:
    if len(arguments) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    tsv, page, chart = map(Path, arguments)
    try:
        figures = read_figures(tsv)
        texts = {page: fill_page(figures, page), chart: draw_chart(figures)}
        for path, text in texts.items():
            path.write_text(text, encoding="utf-8")
    except (BadInput, OSError, UnicodeError) as error:
        print(f"report: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
