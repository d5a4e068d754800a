app_sources += files(
  'asm.c',
  'bisect.c',
  'diff.c',
  'export.c',
  'lesson.c',
  'list.c',
  'report.c',
  'rules.c',
  'show.c',
  'steps.c',
  'target.c',
  'verify.c',
  'why.c',
)
subdir('bisect')
subdir('lesson')
subdir('report')
subdir('rules')
subdir('verify')
if have_window
  app_sources += files('window.c')
endif
