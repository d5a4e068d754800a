core_sources += files(
  'bisection.c',
  'check.c',
  'checker.c',
  'finding.c',
  'reduce.c',
  'survey.c',
)
subdir('run')
subdir('refine')
subdir('solve')
subdir('rules')
