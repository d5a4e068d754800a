executable('benchmark-drawing', 'drawing.c', 'crossings.c', dependencies: core)
executable('benchmark-parity', 'parity/collect.c', 'parity/compare.c', 'parity/main.c', dependencies: core,
  c_args: '-DDS_KERNELS_PATH="@0@"'.format(meson.current_source_dir() / 'parity/kernels.c'))
executable('benchmark-llvm-tests', 'llvm-tests.c', dependencies: core)
