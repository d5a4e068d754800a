core_sources += files(
  'blame.c',
  'confirm.c',
  'events.c',
  'evidence.c',
  'ids.c',
  'implied.c',
  'mirror.c',
  'ranks.c',
  'replace.c',
  'replay.c',
  'replayer.c',
  'unprinted.c',
)
