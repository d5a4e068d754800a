app_sources += files('tester.c')
