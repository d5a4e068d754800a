core_sources += files(
  'evaluator.c',
  'memo.c',
  'search.c',
  'solver.c',
  'witness.c',
)
