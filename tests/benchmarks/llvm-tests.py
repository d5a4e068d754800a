#!/usr/bin/env python3
"""Records the .ll files under a folder, such as LLVM's test/CodeGen, smallest first.

Each is compiled for the target of its first RUN line. Wherever llc compiles one, dagscope must give
the same assembly, record it, and open every pass of the saved recording, which verifies the DAG after
each step. Exits with 1 if any does not.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

TIME_LIMIT = 120
TARGET_FLAG = re.compile(r"(?<=\s)--?(mtriple|march|mcpu|mattr)[= ]([\w+,.=-]+)")


def run(*command: object) -> subprocess.CompletedProcess:
    return subprocess.run([str(part) for part in command], capture_output=True, text=True, errors="replace",
                          timeout=TIME_LIMIT, check=False)


def find_flags(path: Path) -> list[str]:
    line = re.search(r"RUN:.*\bllc\b.*", path.read_text(errors="replace"))
    return [f"-{name}={value}" for name, value in TARGET_FLAG.findall(line[0])] if line else []


def get_instructions(assembly: str) -> list[str]:
    """The name of the input's file differs, so comments and the .file directive are left out."""
    lines = (line.strip() for line in assembly.splitlines())
    return [line for line in lines if line and not line.startswith((".file", "#", "//", ";", "@ "))]


def judge_recording(text: str, tally: Counter) -> str:
    passes = [one for run in json.loads(text)["runs"] for one in [run, *run.get("then", [])]]
    tally["passes"] += len(passes)
    tally["steps"] += sum(len(one["steps"]) for one in passes)
    tally["steps that catch up"] += text.count('"catch-up"')
    if any(one.get("end", {}).get("kind", "finished") != "finished" for one in passes):
        return "a pass does not finish"
    if any(one.get("facts") and "known" not in str(one["facts"]) for one in passes):
        return "its facts do not read"
    return "a node does not read" if ".unread<#" in text or "<badref>" in text else ""


def find_fault(arguments: argparse.Namespace, path: Path, saved: Path, tally: Counter) -> str | None:
    """Returns None if llc does not compile it, and "" if all is well."""
    flags = find_flags(path)
    theirs = run(arguments.llc, "-O2", path, "-o", "-", *flags)
    if theirs.returncode != 0:
        return None
    options = [f"--llc={flag}" for flag in flags]
    ours = run(arguments.dagscope, "asm", path, *options)
    if ours.returncode != 0:
        return f"asm fails: {ours.stderr.strip()}"
    if get_instructions(ours.stdout) != get_instructions(theirs.stdout):
        return "the assembly differs"
    recorded = run(arguments.dagscope, "steps", path, "--engine", "llvm", "--json", *options)
    if re.search("no function is defined|builds no DAG", recorded.stderr):
        tally["without a DAG"] += 1
        return ""
    if recorded.returncode != 0:
        return f"steps fails: {recorded.stderr.strip()}"
    saved.write_text(recorded.stdout)
    opened = run(arguments.dagscope, "combine", saved, "--pass", "all")
    return judge_recording(recorded.stdout, tally) if opened.returncode == 0 else f"it does not open: {opened.stderr.strip()}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagscope", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--llc", default="llc-22")
    parser.add_argument("--count", type=int, help="stop once llc has compiled this many")
    parser.add_argument("--sample", type=int, help="take this many files, at random but always the same")
    arguments = parser.parse_args()

    paths = sorted(arguments.folder.rglob("*.ll"))
    if arguments.sample:
        paths = random.Random(1).sample(paths, min(arguments.sample, len(paths)))
    tally: Counter = Counter()
    by_folder: Counter = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        for path in sorted(paths, key=lambda one: one.stat().st_size):
            try:
                fault = find_fault(arguments, path, Path(scratch, "saved.json"), tally)
            except subprocess.TimeoutExpired as late:
                fault = None if late.cmd[0] == arguments.llc else "it takes too long"
            tally["refused by llc" if fault is None else "faulty" if fault else "right"] += 1
            by_folder[path.relative_to(arguments.folder).parts[0]] += fault is not None
            if fault:
                print(path, *find_flags(path), fault[:300], flush=True)
            if by_folder.total() == arguments.count:
                break
    for counts in by_folder, tally:
        print(", ".join(f"{count} {what}" for what, count in counts.most_common() if count))
    return 1 if tally["faulty"] or not tally["right"] else 0


if __name__ == "__main__":
    sys.exit(main())
