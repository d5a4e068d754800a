core_sources += files('loop.c', 'trace.c')
if import('fs').exists('explain/meson.build')
  subdir('explain')
endif
