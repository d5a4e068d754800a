core_sources += files('compare-load.c', 'compare-remainder.c', 'compare.c', 'comparison.c', 'families.c', 'freeze.c',
                      'select-load.c')
