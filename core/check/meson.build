core_sources += files(
  'check.c',
)
subdir('run')
subdir('refine')
subdir('solve')
subdir('rules')
