subdir('text')
subdir('replay')
subdir('saved')
subdir('llvm')

core_sources += files(
  'index.c',
  'options.c',
  'reader.c',
  'target.c',
)
