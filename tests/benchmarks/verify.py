#!/usr/bin/env python3
"""Verifies every step of some files, but the selections. Prints the verdicts, the median time of a step, and the cores in use."""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dagscope", type=Path)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument("--engine", default="dagscope")
    parser.add_argument("--pass", dest="kind", help="count only this kind of pass")
    arguments = parser.parse_args()

    start = time.monotonic()
    steps = []
    for path in arguments.files:
        done = subprocess.run([arguments.dagscope, "verify", path, "--json", "--engine", arguments.engine], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        passes = [one for run in json.loads(done.stdout)["runs"] for one in (run, *run["then"]) if one["pass"] != "select"]
        steps += [step for one in passes if arguments.kind in (None, one["pass"]) for step in one["steps"]]
    elapsed = time.monotonic() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)

    verdicts = Counter(step["verdict"] for step in steps)
    print(f"{len(steps)} steps:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    print(f"median {statistics.median(step['microseconds'] for step in steps) / 1000:.1f} ms")
    print(f"{elapsed:.0f} s, on {(usage.ru_utime + usage.ru_stime) / elapsed:.1f} cores")
    return int(verdicts["refuted"] > 0)


if __name__ == "__main__":
    sys.exit(main())
