app_sources += files('command.c', 'handout.c')
