core_sources += files(
  'error.c',
  'guardian.c',
  'intern.c',
  'output.c',
  'process.c',
  'resource.c',
  'text.c',
)
