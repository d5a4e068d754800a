if z3.found()
  helpers += {'dagscope-solve': {'sources': files('main.c', 'query.c', 'translation.c'), 'dependencies': z3}}
endif
