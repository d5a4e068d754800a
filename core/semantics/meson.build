core_sources += files(
  'bits.c', 'compute.c', 'float.c', 'float-format.c', 'fold.c', 'formula.c', 'integer.c', 'meaning.c',
  'reduction.c', 'simplify.c', 'vector.c', 'wide-float.c',
)
core_deps += dependency('mpfr', include_type: 'system')
