"""usage: reserved_names.py [EVERY]

Tries the reserved names, or one in EVERY of them, in every position of a schema. Each is refused at its line, or
compiles after the headers that define such names: as C under gcc and clang, as C++, and after windows.h if mingw is
installed."""

import shutil
import sys
import tempfile
from pathlib import Path

from names import RESERVED, RISKY
from toolchain import FLAGS, Failure, generate, includes, run

# A position is the top of a schema, and a line for each name: % is the name and # a number of its own.
POSITIONS = {
    "type": ("types:", "  %: {fields: {x: int}}"),
    "enum": ("types:", "  %: {enum: [one]}"),
    "constant": ("types:", "  T#: {enum: [%]}"),
    "flag": ("types:", "  T#: {flags: [%]}"),
    "struct_field": ("types:", "  T#: {fields: {%: {type: int, default: 1}}}"),
    "global": ("globals:", "  %: {type: int, default: 1}"),
    "common": ("common:", "  %: {type: int, default: 1}"),
    "prop": ("props:", "  %: {type: int, default: 1}"),
    "interface": ("interfaces:", "  %: {methods: {go: {returns: int}}}"),
    "method": ("components: {C: {implements: I}}\ninterfaces:\n  I:\n    methods:", "      %: {}"),
    "argument": ("components: {C: {implements: I}}\nentities: {E: {parts: {c: C}}}\ninterfaces:\n  I:\n    methods:\n"
                 "      go:\n        args:", "          %: int"),
    "component": ("components:", "  %: {fields: {x: int}, hooks: create}"),
    "field": ("components:\n  C:\n    fields:", "      %: {type: int, default: 1}"),
    "link": ("components:\n  Target: {}", "  C#: {links: {%: Target}}"),
    "entity_type": ("entities:", "  %: {}"),
    "state": ("entities:", "  E#: {states: [%]}"),
    "condition": ("entities:", "  E#: {conditions: [%]}"),
    "part": ("components: {C: {fields: {x: {type: int, default: 1}}}}\nentities:", "  E#: {parts: {%: C}}"),
    "child": ("entities:\n  Kid: {}", "  E#: {children: {%: Kid}}"),
    "query": ("components: {C: {}}\nqueries:", "  %: {all: C, spans: true}"),
    "kind": ("types:", "  T#: {one_of: {%: {type: int, default: 1}}}"),
    "component_prop": ("components:\n  C:\n    props:", "      %: {type: int, default: 1}"),
    "table": ("data:", "  %: {fields: {x: int}, entries: {one: {x: 1}}}"),
    "entry": ("data:\n  D:\n    fields: {x: int}\n    entries:", "      %: {x: 1}"),
    "table_field": ("data:\n  D:\n    entries: {one: {}}\n    fields:", "      %: {type: int, default: 1}"),
    "relation": ("relations:", "  %: {}"),
    "event": ("events:", "  %: {fields: {x: int}}"),
    "event_field": ("events:\n  V:\n    fields:", "      %: int"),
}
LIBC = "assert errno limits math setjmp signal stdarg stddef stdint stdio stdlib string time".split()
POSIX = "alloca dirent netdb sched sys/param sys/socket sys/stat sys/sysmacros termios unistd X11/Xlib X11/Xutil".split()
MINGW = "x86_64-w64-mingw32-gcc"


def accept_what_can_be(schema: Path, top: str, line: str, names: list[str]) -> list[str]:
    """Takes refused names out until the rest are accepted, and gives those."""
    names = list(names)
    while names:
        lines = [line.replace("#", str(i)).replace("%", name) for i, name in enumerate(names)]
        schema.write_text("\n".join([top, *lines]) + "\n")
        refused, messages = generate(schema)
        positions = {number - top.count("\n") - 2 for number in refused}
        if not positions:
            break
        if min(positions) < 0:
            raise Failure(f"a name was refused at another's line:\n{messages}")
        names = [name for i, name in enumerate(names) if i not in positions]
    return names


def write_position(folder: Path, position: str, names: list[str]) -> tuple[list[str], int]:
    """A name that only clashed with another is tried again in a later schema. Gives the stems, and the names accepted."""
    stems, left = [], names
    while accepted := accept_what_can_be(folder / f"{position}{len(stems)}.yaml", *POSITIONS[position], left):
        stems.append(f"{position}{len(stems)}")
        left = [name for name in left if name not in accepted]
    return stems, len(names) - len(left)


def write_prefixes(folder: Path, names: list[str]) -> list[list[str]]:
    """Gives the stems in groups, none of which has two prefixes that C spells alike."""
    groups: list[dict[str, str]] = []
    for i, name in enumerate(names):
        schema = folder / f"prefix{i}.yaml"
        schema.write_text(f"prefix: {name}\nentities: {{E: {{}}}}\n")
        if generate(schema)[0]:
            continue
        key = name.lower().replace("_", "")
        group = next((group for group in groups if key not in group), None)
        if group is None:
            groups.append(group := {})
        group[key] = schema.stem
    return [list(group.values()) for group in groups]


def compile_together(folder: Path, stems: list[str]) -> None:
    def write(name: str, headers: list[str], kind: str) -> Path:
        system = "".join(f"#include <{header}.h>\n" for header in headers)
        (folder / name).write_text(system + includes([f"{stem}.gen.{kind}" for stem in stems]))
        return folder / name

    source = write("all.c", [*LIBC, *POSIX, "complex", "iso646", "stdnoreturn", "threads", "cmocka"], "c")
    for compiler in ("gcc", "clang"):
        run(compiler, "-std=gnu11", "-D_GNU_SOURCE", *FLAGS, "-fsyntax-only", source)
    run("g++", "-std=gnu++20", *FLAGS, "-fsyntax-only", write("all.cpp", LIBC + POSIX, "h"))
    if shutil.which(MINGW):
        run(MINGW, "-std=gnu11", *FLAGS, "-fsyntax-only", write("windows.c", ["windows"], "c"))


def main() -> int:
    every = int(sys.argv[1]) if len(sys.argv) > 1 else 1
    names = sorted(set(RESERVED + RISKY))[::every]
    folder = Path(tempfile.mkdtemp(prefix="hasa-names-"))
    try:
        written = [write_position(folder, position, names) for position in POSITIONS]
        compile_together(folder, [stem for stems, _ in written for stem in stems])
        prefixes = write_prefixes(folder, names)
        for group in prefixes:
            compile_together(folder, group)
    except Failure as failure:
        print(f"{failure}\nThe files are in {folder}.\nnames: 0 passed, 1 failed")
        return 1
    shutil.rmtree(folder)
    tried = len(names) * (len(POSITIONS) + 1)
    accepted = sum(count for _, count in written) + sum(map(len, prefixes))
    print(f"{len(names)} names in {len(POSITIONS) + 1} positions: {accepted} compiled, and {tried - accepted} were refused.")
    print(f"names: {tried} passed, 0 failed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
