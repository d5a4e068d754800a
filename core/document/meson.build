core_sources += files(
  'cache.c',
  'contents.c',
  'diff.c',
  'document.c',
  'flow.c',
  'passes.c',
  'traces.c',
)
