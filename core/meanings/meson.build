core_sources += files('node.c')
