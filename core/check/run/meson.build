core_sources += files(
  'inputs.c',
  'interpreter.c',
  'machine-doubts.c',
  'machine-inputs.c',
  'machine-memory.c',
  'machine.c',
  'place.c',
  'roster.c',
)
