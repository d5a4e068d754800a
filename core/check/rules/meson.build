core_sources += files(
  'prove-rule.c',
  'rule-answers.c',
  'rule-instance.c',
  'rule-types.c',
)
