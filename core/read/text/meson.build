core_sources += files(
  'dumps.c',
  'escapes.c',
  'foreign.c',
  'index.c',
  'lines.c',
  'log.c',
  'pairing.c',
  'reader.c',
  'statements.c',
  'syntax.c',
  'wrapping.c',
)
