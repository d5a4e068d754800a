core_sources += files(
  'block.c', 'check.c', 'comparison-memory.c', 'comparison.c', 'counterexample.c', 'decide.c',
  'evaluator.c', 'inputs.c', 'interpreter.c', 'machine-inputs.c', 'machine-memory.c', 'machine.c',
  'pair.c', 'pairing.c', 'prove-rule.c', 'reduce.c', 'rule-instance.c', 'rule-numbers.c',
  'rule-types.c', 'search.c', 'unseen.c', 'window.c', 'witness.c',
)
if z3.found()
  core_sources += files('solver.c', 'translation.c')
  core_deps += z3
else
  core_sources += files('solver-none.c')
endif
