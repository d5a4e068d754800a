core_sources += files(
  'decoder.c',
  'error.c',
  'guardian.c',
  'intern.c',
  'output.c',
  'process.c',
  'resource.c',
  'small-array.c',
  'source.c',
  'text.c',
)
core_deps += [
  dependency('libarchive', include_type: 'system'),
  dependency('icu-uc', include_type: 'system'),
]
