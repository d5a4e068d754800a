# Meson does not look for every llvm-config-N, and the unversioned one is often too old.
llvm_names = get_option('llvm-config') != '' ? [get_option('llvm-config')] : ['llvm-config-22', 'llvm-config']
llvm_config = find_program(llvm_names, version: '>= 22', required: get_option('llvm'))
have_llvm = llvm_config.found() and add_languages('cpp', native: false, required: get_option('llvm'))
if have_llvm
  llvm_headers = run_command(llvm_config, '--includedir', check: true).stdout().strip()
  llvm_folder = run_command(llvm_config, '--libdir', check: true).stdout().strip()
  have_llvm = get_option('llvm').require(import('fs').exists(llvm_folder / 'libLLVMSelectionDAG.a'),
    error_message: 'the recorder needs the static libraries of LLVM (on Debian: llvm-22-dev)').allowed()
endif
config.set10('DS_HAVE_LLVM', have_llvm)
config.set_quoted('DS_LLVM_VERSION', have_llvm ? llvm_config.version().split('.')[0] : '22')
if not have_llvm
  subdir_done()
endif

llvm_flags = ['-isystem', llvm_headers]
foreach flag : run_command(llvm_config, '--cxxflags', check: true).stdout().split()
  if not flag.startswith('-I') and not flag.startswith('-std=')
    llvm_flags += flag
  endif
endforeach
# LLVM's classes are laid out, and check themselves, as they were built.
llvm_flags += run_command(llvm_config, '--assertion-mode', check: true).stdout().strip() == 'ON' ? '-UNDEBUG' : '-DNDEBUG'
llvm_libraries = run_command(llvm_config, '--link-static', '--ldflags', '--libs', '--system-libs',
  'all-targets', 'codegen', 'irreader', 'passes', 'symbolize', check: true).stdout().split()

# Another LLVM may come from a newer assembler, whose pushes binutils 2.40 would relax into calls.
if get_option('llvm-config') != ''
  llvm_libraries += '-Wl,--no-relax'
endif

hooked_libraries = []
foreach name : ['SelectionDAG', 'CodeGen', 'AsmPrinter', 'Support', 'Analysis', 'X86CodeGen']
  if import('fs').exists(llvm_folder / 'libLLVM@0@.a'.format(name))
    hooked_libraries += llvm_folder / 'libLLVM@0@.a'.format(name)
  endif
endforeach
symbols = custom_target('record-symbols',
  input: 'symbols.txt',
  output: ['record-symbols.h', 'record-symbols.flags'],
  command: [find_program('find-symbols.py'), find_program('nm'), '@INPUT@', '@OUTPUT@', hooked_libraries],
  depend_files: hooked_libraries,
)

recorder_sources = [symbols[0], files('changes.cpp', 'code.cpp', 'combine.cpp', 'facts.cpp', 'failure.cpp',
  'forms.cpp', 'legalize.cpp', 'main.cpp', 'mirror.cpp', 'origin.cpp', 'output.cpp', 'steps.cpp', 'target.cpp',
  'target-preferences.cpp')]
recorder_options = {
  # The linker may give LLVM our copies of its inline functions, so these are optimized as its own
  # are, and never sanitized.
  'cpp_args': llvm_flags + ['-I' + meson.current_build_dir(), '-g0', '-fno-sanitize=all', '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    '-Wno-non-virtual-dtor'],
  'link_args': ['-fno-sanitize=all', '-no-pie', '-Wl,--gc-sections', '-Wl,@' + symbols[1].full_path()] + llvm_libraries,
  # Another LLVM may come with its own zlib and the like.
  'build_rpath': get_option('llvm-config') != '' ? llvm_folder : '',
  'install_rpath': get_option('llvm-config') != '' ? llvm_folder : '',
  'link_depends': symbols[1],
  'implicit_include_directories': false,
  'override_options': ['cpp_std=c++17', 'optimization=2'],
}
