"""usage: random_schemas.py COUNT [FIRST_SEED]

Each random schema is refused at a line, or else compiles without a warning under gcc, clang and g++ and gives its
values back from its factories. Only one with risky names may be refused. A failure leaves its files behind."""

import shutil
import sys
import tempfile
from pathlib import Path

from inventor import Inventor
from toolchain import FLAGS, HASA, Failure, generate, includes, run

BATCH = 20


def prepare(folder: Path, seed: int) -> str | None:
    """Writes a schema, its C, its stubs and its checks. Gives its stem, unless it is refused."""
    risk = 0.03 if seed % 3 == 0 else 0
    stem, inventor = f"seed{seed}", Inventor(seed, risk)
    for name, text in inventor.files(stem).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    refused, messages = generate(folder / f"{stem}.yaml")
    if refused and not risk:
        raise Failure(f"a valid schema was refused:\n{messages}")
    if refused:
        return None
    (folder / f"{stem}.stubs.c").write_text(run(HASA, "stubs", folder / f"{stem}.yaml"))
    (folder / f"{stem}.check.c").write_text(inventor.check_function(stem))
    return stem


def compile_and_run(folder: Path, stems: list[str]) -> None:
    """All are compiled as one file, at -O0. The first is also compiled alone at -O2, and runs its generated tests."""
    sources = [f"{stem}.{kind}.c" for stem in stems for kind in ("gen", "stubs", "check")]
    calls = "".join(f"    check_{stem}();\n" for stem in stems)
    (folder / "all.c").write_text(includes(["fuzz/checks.h", *sources]) + f"int main(void)\n{{\n{calls}}}\n")
    (folder / "all.cpp").write_text(includes([f"{stem}.gen.h" for stem in stems]))
    run("clang", "-std=c11", *FLAGS, "-fsyntax-only", folder / "all.c")
    run("g++", "-std=c++11", *FLAGS, "-fsyntax-only", folder / "all.cpp")
    run("gcc", "-std=c11", *FLAGS, folder / "all.c", "build/libhasa.a", "-lm", "-o", folder / "all")
    run(folder / "all")

    first = folder / stems[0]
    run(HASA, "tests", f"{first}.yaml", "-o", folder)
    run("gcc", "-std=c11", *FLAGS, "-O2", "-c", f"{first}.gen.c", "-o", f"{first}.o")
    run("gcc", "-std=c11", *FLAGS, f"{first}.o", f"{first}.test.c", f"{first}.mocks.c", "build/libhasa.a", "-lcmocka", "-lm", "-o", first)
    run(first)


def main() -> int:
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1
    accepted = 0
    for start in range(first, first + count, BATCH):
        folder = Path(tempfile.mkdtemp(prefix="hasa-random-"))
        try:
            seeds = range(start, min(start + BATCH, first + count))
            stems = [stem for seed in seeds if (stem := prepare(folder, seed))]
            if stems:
                compile_and_run(folder, stems)
        except Failure as failure:
            print(f"{failure}\nThe files are in {folder}.\nschemas: {start - first} passed, 1 failed")
            return 1
        accepted += len(stems)
        shutil.rmtree(folder)
    print(f"{accepted} random schemas compiled and gave their values back; {count - accepted} were refused at a line.")
    print(f"schemas: {count} passed, 0 failed")
    return 0


if __name__ == "__main__":
    sys.exit(main())
