core_sources += files(
  'error.c',
  'helper.c',
  'intern.c',
  'resource.c',
  'text.c',
)
