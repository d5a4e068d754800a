#!/usr/bin/env python3
"""find-symbols.py NM LIST HEADER FLAGS LIBRARY...

Looks up each function of LIST in LLVM's libraries, since mangled names change between releases.
Writes a HEADER that defines SYMBOL_name and says whether the first LIBRARY has debug information,
and the linker's FLAGS. Fails if a function is missing, or if no other object file calls a hooked
one: --wrap would then do nothing."""
import subprocess
import sys
from pathlib import Path


def list_symbols(nm: str, libraries: list[str], *flags: str) -> list[str]:
    command = [nm, "--extern-only", "--no-sort", "--format=just-symbols", *flags, *libraries]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def main(nm: str, wanted: str, header: str, flags: str, *libraries: str) -> None:
    readable = list_symbols(nm, list(libraries), "--defined-only", "--demangle")
    mangled = list_symbols(nm, list(libraries), "--defined-only")
    defined = {name.replace("llvm::", ""): symbol for name, symbol in zip(readable, mangled)}
    called = set(list_symbols(nm, list(libraries), "--undefined-only"))
    definitions, wraps = [], []
    for line in Path(wanted).read_text().splitlines():
        if not line or line.startswith("#"):
            continue
        use, name, signature = line.split(" ", 2)
        start, dots, _ = signature.partition("...")
        found = [defined[one] for one in defined if one.startswith(start)] if dots else [defined.get(signature)]
        if len(found) != 1 or not found[0]:
            sys.exit(f"This LLVM has no {signature}. Change {wanted} and the hook {name} to fit it.")
        if use == "hook" and found[0] not in called:
            sys.exit(f"In this LLVM no other object file calls {signature}, so it cannot be hooked.")
        definitions.append(f'#define SYMBOL_{name} "{found[0]}"\n')
        wraps += [f"--wrap={found[0]}\n"] if use == "hook" else []
    definitions.append(f"#define LLVM_HAS_LINES {int(b'.debug_line' in Path(libraries[0]).read_bytes())}\n")
    Path(header).write_text("".join(definitions))
    Path(flags).write_text("".join(wraps))


if __name__ == "__main__":
    main(*sys.argv[1:])
