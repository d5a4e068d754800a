# Bash completion for dagscope. Options and names come from the program, so they cannot go stale.
# shellcheck shell=bash

_dagscope() {
  local program=$1 word=$2 previous=$3 command=() choices=
  local commands='list show combine steps asm why diff export verify bisect report rules target lesson'
  [[ " $commands " == *" ${COMP_WORDS[1]} "* && $COMP_CWORD -gt 1 ]] && command=("${COMP_WORDS[1]}")

  case $previous in
    --target) choices='x86_64 aarch64 riscv64 powerpc64' ;;
    --level) choices='early late' ;;
    --pass) choices='combine legalize-types legalize-vectors legalize select all' ;;
    --direction) choices='down right' ;;
    --engine) choices='dagscope llvm' ;;
    --disable) choices=$("$program" rules --names) ;;
    *)
      if [[ $word == -* ]]; then
        choices=$("$program" "${command[@]}" --help | grep -o -- '--[a-z][a-z-]*')
      elif [[ $COMP_CWORD -eq 1 ]]; then
        choices=$commands
      fi
      ;;
  esac
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _dagscope dagscope
