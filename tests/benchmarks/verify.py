#!/usr/bin/env python3
"""Verifies every step of some files. Prints the verdicts, the median time of a step, and the cores in use."""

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
    arguments = parser.parse_args()

    start = time.monotonic()
    steps = []
    for path in arguments.files:
        done = subprocess.run([arguments.dagscope, "verify", path, "--json"], capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        steps += [step for run in json.loads(done.stdout)["runs"] for step in run["steps"]]
    elapsed = time.monotonic() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)

    verdicts = Counter(step["verdict"] for step in steps)
    print(f"{len(steps)} steps:", ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    print(f"median {statistics.median(step['microseconds'] for step in steps) / 1000:.1f} ms")
    print(f"{elapsed:.0f} s, on {(usage.ru_utime + usage.ru_stime) / elapsed:.1f} cores")
    return int(verdicts["refuted"] > 0)


if __name__ == "__main__":
    sys.exit(main())
