core_sources += files('trace.c')
if import('fs').exists('loop.c')
  core_sources += files('loop.c')
endif
if import('fs').exists('explain/meson.build')
  subdir('explain')
endif
