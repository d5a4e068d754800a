app_sources += files('input.c', 'list.c', 'show.c', 'steps.c')
