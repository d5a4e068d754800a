app_sources += files(
  'input.c',
  'main.c',
)
subdir('commands')
subdir('helpers')
