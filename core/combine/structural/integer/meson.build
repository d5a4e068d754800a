core_sources += files('division.c', 'families.c', 'magic.c', 'multiplication.c', 'reassociation.c', 'rotation.c')
