core_sources += files(
  'dumps.c',
  'index.c',
  'lines.c',
  'log.c',
  'reader.c',
  'source.c',
  'syntax.c',
  'unwrapper.c',
)
