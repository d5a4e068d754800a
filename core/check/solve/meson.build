core_sources += files(
  'evaluator.c',
  'search.c',
)
if z3.found()
  core_sources += files('solver.c', 'translation.c')
  core_deps += z3
else
  core_sources += files('solver-none.c')
endif
