core_sources += files('constant.c', 'families.c', 'negation.c', 'precision.c')
