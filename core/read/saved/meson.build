core_sources += files(
  'json-file.c',
  'json-members.c',
  'json-read.c',
  'json-write.c',
  'patch.c',
  'reader.c',
)
