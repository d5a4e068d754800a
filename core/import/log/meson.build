core_sources += files('dumps.c', 'index.c', 'lines.c', 'log.c', 'replay.c', 'source.c', 'syntax.c')
