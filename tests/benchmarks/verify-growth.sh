#!/bin/bash
# Prints the CPU seconds of `verify --quick` on blocks of 1,000 and 10,000 nodes, the best of three
# runs, and fails if ten times the nodes take over 20 times as long.
# Usage: verify-growth.sh DAGSCOPE CORPUS
set -eu
TIMEFORMAT='%U %S'

best() {
  for _ in 1 2 3; do
    { time "$1" verify --quick "$2" >/dev/null 2>&1; } 2>&1
  done | awk '{ t = $1 + $2; if (NR == 1 || t < min) min = t } END { print min }'
}

awk -v small="$(best "$1" "$2/speed/block-1000.dag")" -v large="$(best "$1" "$2/speed/block-10000.dag")" \
  'BEGIN { printf "%.2f s and %.2f s: %.1f times as long\n", small, large, large / small; exit large > 20 * small }'
