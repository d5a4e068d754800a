app_sources += files(
  'jobs.c',
  'report.c',
)
