app_sources += files(
  'asm.c',
  'diff.c',
  'export.c',
  'lesson.c',
  'list.c',
  'rules.c',
  'show.c',
  'steps.c',
  'target.c',
  'verify.c',
  'why.c',
)
subdir('lesson')
subdir('rules')
subdir('verify')
if have_window
  app_sources += files('window.c')
endif
