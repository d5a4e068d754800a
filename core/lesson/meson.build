core_sources += files('answer.c', 'grade.c', 'lesson.c', 'play.c', 'program.c', 'prose.c', 'rehearse.c')
