core_sources += files('lesson.c', 'prose.c')
