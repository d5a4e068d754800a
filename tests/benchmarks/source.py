#!/usr/bin/env python3
"""Combines C and IR from LLVM's builder, and prints the time and verify's verdicts.

Needs clang and Debian's libstb-dev. Exits with 1 if a file fails, a run is endless or a step is refuted.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

TARGETS = ["x86_64", "aarch64", "riscv64", "powerpc64"]
LIBRARIES = ["stb_image", "stb_truetype"]
HEADING = "Initial selection DAG: "


def run(program: Path, command: str, path: Path, target: str, *options: str) -> str:
    flags = ["--", "-O2"] if path.suffix == ".c" else []
    done = subprocess.run(
        [program, command, path, "--target", target, *options, *flags], capture_output=True, text=True, check=False
    )
    # A warning means a run that never ends. Status 1 is verify's, and its JSON tells more.
    if done.returncode not in (0, 1) or (command == "combine" and done.stderr):
        sys.exit(f"{command} {path.name} on {target}: {done.stderr}")
    return done.stdout


def split_dumps(text: str) -> list[str]:
    return [HEADING + dump for dump in text.split(HEADING)[1:]]


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def combine(program: Path, path: Path, target: str) -> list[str]:
    """Returns the first dump of each block that has a step."""
    start = cpu_seconds()
    run(program, "combine", path, target)
    seconds = cpu_seconds() - start
    runs = json.loads(run(program, "steps", path, target, "--json"))["runs"]
    dumps = split_dumps(run(program, "show", path, target))
    steps = sum(len(each["steps"]) for each in runs)
    print(f"{target}: {path.name}: {len(runs)} blocks, {steps} steps, {seconds:.1f} CPU s")
    return [dump for dump, each in zip(dumps, runs, strict=True) if each["steps"]]


def verify(program: Path, path: Path, target: str) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for number, each in enumerate(json.loads(run(program, "verify", path, target, "--json"))["runs"], 1):
        for step in each["steps"]:
            verdicts[step["verdict"]] += 1
            if step["verdict"] == "refuted":
                print(f"{path.name} on {target}: run {number}, {each['title']}, visit {step['visit']} is refuted")
    return verdicts


def measure(arguments: argparse.Namespace, folder: Path) -> bool:
    program, kernels = arguments.dagscope, arguments.corpus / "kernels.ll"
    sources = [folder / f"{name}.c" for name in LIBRARIES]
    for source in sources:
        source.write_text(f"#define {source.stem.upper()}_IMPLEMENTATION\n#include <stb/{source.stem}.h>\n")

    chooser = random.Random(arguments.seed)
    totals: dict[str, Counter[str]] = {"kernels": Counter(), "sample": Counter()}
    for target in TARGETS:
        combine(program, kernels, target)
        blocks = [dump for source in sources for dump in combine(program, source, target)]
        sample = folder / f"sample-{target}.dag"
        sample.write_text("".join(chooser.sample(blocks, arguments.blocks // len(TARGETS))))
        totals["kernels"] += verify(program, kernels, target)
        totals["sample"] += verify(program, sample, target)
    for name, verdicts in totals.items():
        counts = ", ".join(f"{verdicts[kind]} {kind}" for kind in ("proved", "tested", "unknown", "refuted"))
        print(f"{name}: {verdicts.total()} steps: {counts}")
    return not any(verdicts["refuted"] for verdicts in totals.values())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagscope", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--blocks", type=int, default=1000, help="how many real blocks to verify")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the samples here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return 0 if measure(arguments, arguments.keep or Path(folder)) else 1


if __name__ == "__main__":
    sys.exit(main())
