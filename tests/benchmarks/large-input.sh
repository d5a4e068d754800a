#!/bin/bash
# Repeats a log, and its saved trace, to 1 GB each. Prints the CPU time and memory to open them.
# Usage: large-input.sh DAGSCOPE LOG
set -eu
dagscope=$1
log=$2
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

repeat() {
  for _ in $(seq $((1000000000 / $(stat -c %s "$1")))); do
    cat "$1"
  done
}

measure() {
  /usr/bin/time -f "$1: %U s user, %S s system, %M KB" "$dagscope" steps "$folder/$1" --run 1000 \
    2>&1 >/dev/null | tail -n 1
  rm "$folder/$1"
}

repeat "$log" >"$folder/large.log"
measure large.log

"$dagscope" steps "$log" --json 2>/dev/null | sed '1d;$d' >"$folder/runs"
{ cat "$folder/runs"; echo ,; } >"$folder/part"
{
  echo '{"format": 1, "runs": ['
  repeat "$folder/part"
  cat "$folder/runs"
  echo ']}'
} >"$folder/large.json"
measure large.json
