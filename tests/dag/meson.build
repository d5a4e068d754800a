tests += {'dag': {'sources': files('main.c', 'edits.c', 'syntax.c', 'targets.c')}}
