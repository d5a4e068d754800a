core_sources += files(
  'cases.c',
  'catalogue.c',
  'combiner.c',
  'demanded/binary.c',
  'demanded/bypass.c',
  'demanded/casts.c',
  'demanded/search.c',
  'demanded/shifts.c',
  'looks-like.c',
  'plan-apply.c',
  'plan-build.c',
  'plan.c',
  'rule-examples.c',
  'rule-host.c',
  'simplify-constants.c',
  'simplify.c',
  'why.c',
  'worklist.c',
)
foreach group : ['general', 'integer', 'memory', 'select', 'float', 'vector']
  subdir('structural' / group)
endforeach
