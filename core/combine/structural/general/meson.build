core_sources += files('demanded.c', 'families.c', 'folding.c')
