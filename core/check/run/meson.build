core_sources += files(
  'inputs.c',
  'interpreter.c',
  'machine-inputs.c',
  'machine-memory.c',
  'machine.c',
  'roster.c',
)
