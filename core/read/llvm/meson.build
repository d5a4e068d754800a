core_sources += files(
  'clang.c',
  'diagnostic.c',
  'import.c',
  'language.c',
  'reader.c',
  'workshop.c',
)

# Debian keeps the part of the C library's headers that depends on the processor in this folder.
config.set_quoted('DS_MULTIARCH', run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip())
