core_sources += files(
  'loop.c',
  'trace.c',
)
