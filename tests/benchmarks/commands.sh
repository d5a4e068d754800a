#!/bin/bash
# Prints the CPU seconds of each text command on the corpus's speed inputs: the best of five runs.
# Usage: commands.sh DAGSCOPE CORPUS
set -eu
dagscope=$1
corpus=$2
trace=$(mktemp)
trap 'rm -f "$trace"' EXIT
TIMEFORMAT='%U %S'

best() {
  for _ in 1 2 3 4 5; do
    { time "$dagscope" "$@" >/dev/null 2>&1; } 2>&1
  done | awk '{ t = $1 + $2; if (NR == 1 || t < min) min = t } END { printf " %8.3f", min }'
}

printf '%-16s %8s %8s %8s %8s %8s %8s\n' input list show combine steps json reopen
for name in block-300 block-1000 block-10000 stb_image; do
  file=$corpus/speed/$name.dag
  "$dagscope" steps "$file" --json --target x86_64 >"$trace"
  printf '%-16s' "$name"
  for command in list show combine steps; do
    best "$command" "$file"
  done
  best steps "$file" --json
  best combine "$trace"
  echo
done
