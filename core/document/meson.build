core_sources += files(
  'cache.c',
  'contents.c',
  'document.c',
  'passes.c',
  'traces.c',
)
