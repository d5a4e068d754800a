# Meson does not look for every llvm-config-N, and the unversioned one is often too old.
llvm_config = find_program('llvm-config-19', 'llvm-config-20', 'llvm-config-21', 'llvm-config',
  version: '>= 19', required: get_option('llvm'))
have_llvm = llvm_config.found()
llvm_version = '19'
if have_llvm
  llvm_headers = run_command(llvm_config, '--includedir', check: true).stdout().strip()
  have_llvm = cc.has_header('llvm-c/Core.h', args: ['-I' + llvm_headers], required: get_option('llvm'))
endif

if have_llvm
  llvm_version = llvm_config.version().split('.')[0]
  llvm = declare_dependency(
    compile_args: ['-isystem', llvm_headers],
    link_args: run_command(llvm_config, '--ldflags', '--libs', '--link-shared', check: true).stdout().split(),
  )
  helpers += {'dagscope-import': {
    'sources': files('arithmetic.c', 'calls.c', 'constants.c', 'control.c', 'convention.c', 'copies.c', 'function.c',
      'instruction.c', 'intrinsics.c', 'main.c', 'memory.c', 'module.c', 'names.c', 'nodes.c', 'registers.c', 'types.c',
      'vectors.c'),
    'dependencies': llvm,
  }}
endif
config.set10('DS_HAVE_LLVM', have_llvm)
config.set_quoted('DS_LLVM_VERSION', llvm_version)
