core_sources += files(
  'prove-rule.c',
  'rule-instance.c',
  'rule-numbers.c',
  'rule-types.c',
)
