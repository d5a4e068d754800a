#!/usr/bin/env python3
"""Records LLVM on random functions, and checks every step. Writes each function with a refuted step to a file.

A function's seed picks its processor too, so `--first SEED --count 1` repeats it."""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any

from random_ir import make_function

BATCH = 100
TARGETS = [
    ("x86_64-linux-gnu", "+sse2"), ("aarch64-linux-gnu", "+neon"), ("riscv64-linux-gnu", "+m,+f,+d"), ("armv7-linux-gnueabihf", "+neon"),
    ("x86_64-linux-gnu", "+avx2,+bmi2"), ("aarch64_be-linux-gnu", "+neon"), ("riscv32-linux-gnu", "+m,+f,+d,+zbb"), ("armebv7-linux-gnueabihf", "+neon"),
]  # fmt: skip


def make_module(seeds: range) -> str:
    triple, features = TARGETS[seeds[0] // BATCH % len(TARGETS)]
    functions = "".join(map(make_function, seeds)).replace("nounwind", f'nounwind "target-features"="{features}"')
    return f'target triple = "{triple}"\n{functions}'


def check(dagscope: Path, path: Path, options: list[str]) -> list[tuple[str, str, dict[str, Any]]]:
    """The function, the pass and the verdict of each step but the selections."""
    done = subprocess.run([dagscope, "verify", path, "--engine", "llvm", "--json", *options], capture_output=True, text=True, check=False)
    if not done.stdout:
        sys.exit(done.stderr)
    passes = [one for run in json.loads(done.stdout)["runs"] for one in (run, *run["then"]) if one["pass"] != "select"]
    return [(one["title"].partition(":")[0], one["pass"], step) for one in passes for step in one["steps"]]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagscope", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--count", type=int, default=20000)
    parser.add_argument("--prove", action="store_true", help="ask Z3 too")
    arguments = parser.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)

    verdicts: Counter[str] = Counter()
    checked: set[str] = set()
    origins: Counter[str] = Counter()
    end = arguments.first + arguments.count
    for start in range(arguments.first // BATCH * BATCH, end, BATCH):
        path = arguments.folder / "batch.ll"
        path.write_text(make_module(range(max(start, arguments.first), min(start + BATCH, end))))
        for function, kind, step in check(arguments.dagscope, path, [] if arguments.prove else ["--quick"]):
            verdicts[step["verdict"]] += 1
            checked.add(function)
            if step["verdict"] == "refuted":
                seed, origin = int(function[1:]), step.get("origin", [step["rule"]])[0]
                origins[origin] += 1
                (arguments.folder / f"{function}.ll").write_text(make_module(range(seed, seed + 1)))
                print(f"{function} {TARGETS[seed // BATCH % len(TARGETS)][0]} {kind} {origin} {step['rule']}: {step['reason']}", flush=True)
        path.unlink()
    for origin, count in origins.most_common():
        print(f"{count} refuted in {origin}")
    print(f"{len(checked)} functions with steps:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
