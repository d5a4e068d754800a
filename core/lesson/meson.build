core_deps += dependency('md4c', include_type: 'system')
core_sources += files(
  'answer.c',
  'grade.c',
  'lesson.c',
  'play.c',
  'program.c',
  'prose.c',
  'recording.c',
  'rehearse.c',
  'unseen.c',
  'workbook.c',
)
