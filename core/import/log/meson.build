core_sources += files(
  'blame.c', 'confirm.c', 'dumps.c', 'events.c', 'evidence.c', 'implied.c', 'index.c', 'lines.c', 'log.c', 'mirror.c', 'pass.c',
  'ranks.c', 'replace.c', 'replay.c', 'source.c', 'syntax.c', 'unprinted.c', 'unwrapper.c',
)
