core_sources += files(
  'facts.c',
  'loop.c',
  'trace.c',
)
