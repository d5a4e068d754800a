tests += {'check': {'sources': files('definitions.c', 'interpreter.c', 'main.c', 'opcodes.c', 'pairs.c', 'rules.c', 'slices.c')}}
