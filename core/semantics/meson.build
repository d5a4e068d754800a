core_sources += files(
  'bits.c', 'compute.c', 'float.c', 'fold.c', 'formula.c', 'integer.c', 'meaning.c', 'simplify.c',
  'vector.c',
)
