core_sources += files('bitcast.c', 'build.c', 'demanded.c', 'extract.c', 'families.c', 'lanes.c', 'load.c',
                      'masked.c', 'operation.c', 'shuffle.c', 'subvector.c')
