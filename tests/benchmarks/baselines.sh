#!/bin/bash
# Times list on a log of 1 GB against grep, and export against dot. Needs hyperfine, GNU time and Graphviz.
# Usage: baselines.sh DAGSCOPE CORPUS
set -eu
dagscope=$(realpath "$1")
corpus=$(realpath "$2")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
ln -s "$dagscope" dagscope
cp "$corpus"/speed/block-300.{dag,dot} .

: >big.log
while [ "$(stat -c %s big.log)" -lt 1000000000 ]; do
  cat "$corpus"/logs/*.log >>big.log
done
# grep stops at the first match if its output is /dev/null.
hyperfine --output pipe --warmup 1 --runs 3 'grep -c Combining: big.log' './dagscope list big.log'
command time -f 'list: %M KB at most' ./dagscope list big.log | wc -l

hyperfine --runs 3 'dot -Tsvg block-300.dot' \
  './dagscope export block-300.dag --step 0 -o one.svg' \
  './dagscope export block-300.dag --step last -o one.svg' \
  './dagscope export block-300.dag --step all -o all.svg'
