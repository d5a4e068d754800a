core_sources += files(
  'clang.c',
  'confine.c',
  'diagnostic.c',
  'language.c',
  'origin.c',
  'playback.c',
  'processor.c',
  'reader.c',
  'recorder.c',
  'recording.c',
  'surroundings.c',
  'target.c',
  'workshop.c',
)

# Debian keeps the part of the C library's headers that depends on the processor in this folder.
config.set_quoted('DS_MULTIARCH', run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip())
