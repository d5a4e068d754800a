core_sources += files(
  'evaluator.c',
  'search.c',
  'solver.c',
  'witness.c',
)
