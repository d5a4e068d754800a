app_sources += files('fault.c', 'folder.c', 'shrink.c')
