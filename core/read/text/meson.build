core_sources += files(
  'dumps.c',
  'index.c',
  'lines.c',
  'log.c',
  'reader.c',
  'syntax.c',
  'unwrapper.c',
)
