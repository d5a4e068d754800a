core_sources += files(
  'block.c',
  'inputs.c',
  'interpreter.c',
  'machine-inputs.c',
  'machine-memory.c',
  'machine.c',
)
