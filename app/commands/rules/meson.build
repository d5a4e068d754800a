app_sources += files(
  'check.c',
  'print.c',
)
