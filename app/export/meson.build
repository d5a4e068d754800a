app_sources += files('export.c')
helpers += {
  'dagscope-layout': {
    'sources': files('layout.c'),
    'dependencies': dependency('libgvc', include_type: 'system'),
  },
}
