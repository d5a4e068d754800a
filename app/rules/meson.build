app_sources += files('check.c', 'command.c', 'print.c')
