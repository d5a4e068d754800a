tests += {'check': {'sources': files('interpreter.c', 'main.c', 'opcodes.c', 'pairs.c', 'rules.c')}}
