core_sources += files(
  'dumps.c',
  'escapes.c',
  'foreign.c',
  'index.c',
  'lines.c',
  'log.c',
  'reader.c',
  'statements.c',
  'syntax.c',
  'wrapping.c',
)
