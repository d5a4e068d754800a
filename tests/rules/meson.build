tests += {'rules': {'sources': files('main.c', 'builtin.c', 'language.c')}}
