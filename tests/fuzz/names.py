"""Awkward names, and how C spells them."""

import random
import re
from pathlib import Path

RESERVED = [line.split("\t")[0] for line in (Path(__file__).parent / "reserved-names.tsv").read_text().splitlines()[1:]]

# Names that generated code uses for itself, and which must still be free as fields and arguments.
FREE_MEMBERS = """min max time index world self entity part it value step pass arguments copy shared call result untyped
component row def slot items count type name state size x y X a1 camelCase UPPER trailing_ no yes on""".split()

# These may be refused.
RISKY = FREE_MEMBERS + """World WorldMap Common Props Globals Self Iter State Type Part New Next a_b a b_c AB aB Ab get
at all on vtable defaults List IntList hasa HasaEntity hasa_cursor int32_t _x a__b Switch Def none create""".split()

WORDS = "zig Zag HTTP v2 q Z9 moverOf rock_band x1y".split()


def snake(name: str) -> str:
    words = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).split("_")
    return "_".join(word.lower() for word in words if word)


def upper(name: str) -> str:
    return snake(name).upper()


class Namer:
    """Gives names that clash with nothing, or with probability `risk` one that may."""

    def __init__(self, rng: random.Random, risk: float) -> None:
        self.rng = rng
        self.risk = risk
        self.used: set[str] = set()

    def _unused(self, pool: list[str]) -> str | None:
        name = self.rng.choice(pool)
        if name in self.used:
            return None
        self.used.add(name)
        return name

    def name(self) -> str:
        risky = self.rng.random() < self.risk and self._unused(self.rng.choice([RISKY, RISKY, RESERVED]))
        if risky:
            return risky
        words = self.rng.choices(WORDS, k=self.rng.choice([1, 1, 2, 12]))
        name = self.rng.choice(["", "_"]).join(words) + f"n{len(self.used)}e"
        self.used.add(name)
        return name

    def member(self) -> str:
        return (self.rng.random() < 0.5 and self._unused(FREE_MEMBERS)) or self.name()
