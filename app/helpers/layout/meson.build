helpers += {
  'dagscope-layout': {
    'sources': files('main.c'),
    'dependencies': dependency('libgvc', include_type: 'system'),
  },
}
