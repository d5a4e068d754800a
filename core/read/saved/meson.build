core_sources += files(
  'members.c',
  'pass.c',
  'patch.c',
  'reader.c',
  'scanner.c',
  'writer.c',
)
