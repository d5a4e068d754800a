app_sources += files(
  'input.c',
  'main.c', 'options.c',
)
subdir('commands')
subdir('helpers')
