core_sources += files(
  'builder.c', 'builder-nodes.c', 'definition.c', 'example.c', 'expansion.c', 'node.c', 'run.c',
  'spelling.c', 'spelling-calls.c',
)
