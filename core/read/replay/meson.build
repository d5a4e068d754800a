core_sources += files(
  'confirm.c',
  'events.c',
  'evidence.c',
  'ids.c',
  'implied.c',
  'mirror.c',
  'mismatches.c',
  'replace.c',
  'replay.c',
  'replayer.c',
  'unprinted.c',
)
