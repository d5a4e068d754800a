ui_sources += files(
  'camera.c',
  'canvas.c',
  'guides.c',
  'keys.c',
  'loader.c',
  'motion.c',
  'pointer.c',
  'snapshot.c',
)
