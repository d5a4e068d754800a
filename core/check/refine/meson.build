core_sources += files(
  'counterexample.c',
  'decide.c',
  'focus.c',
  'pair.c',
  'pairing.c',
  'refinement-memory.c',
  'refinement.c',
  'unseen.c',
)
