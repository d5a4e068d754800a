ui_sources += files(
  'camera.c',
  'canvas.c',
  'keys.c',
  'loader.c',
  'motion.c',
  'pointer.c',
  'snapshot.c',
)
