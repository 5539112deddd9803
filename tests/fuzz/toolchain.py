"""Runs hasa and the compilers, from the repository's root."""

import re
import subprocess
from pathlib import Path

HASA = "build/hasa"
FLAGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror", "-Iruntime/include", "-Itests"]


class Failure(Exception):
    pass


def run(*command: str | Path) -> str:
    result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if result.returncode != 0:
        raise Failure(f"{' '.join(map(str, command))} gave {result.returncode}:\n{(result.stdout + result.stderr)[-3000:]}")
    return result.stdout


def generate(schema: Path) -> tuple[set[int], str]:
    """Gives the lines at which the schema was refused, which are none if it was accepted, and the messages."""
    result = subprocess.run([HASA, "gen", schema, "-o", schema.parent], capture_output=True, text=True, check=False)
    lines = {int(line) for line in re.findall(r"^\S+\.yaml:(\d+):\d+: error: ", result.stderr, re.MULTILINE)}
    if result.returncode != (1 if lines else 0):
        raise Failure(f"hasa gen {schema} gave {result.returncode}, and no line:\n{result.stderr}")
    return lines, result.stderr


def includes(names: list[str]) -> str:
    return "".join(f'#include "{name}"\n' for name in names)
