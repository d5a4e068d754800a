core_sources += files(
  'cache.c',
  'contents.c',
  'document.c',
  'runs.c',
  'target.c',
  'traces.c',
)
