core_sources += files(
  'comparison-memory.c',
  'comparison.c',
  'counterexample.c',
  'decide.c',
  'pair.c',
  'pairing.c',
  'reduce.c',
  'unseen.c',
  'window.c',
  'witness.c',
)
