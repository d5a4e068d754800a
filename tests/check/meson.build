tests += {'check': {'sources': files('interpreter.c', 'main.c', 'pairs.c', 'rules.c')}}
