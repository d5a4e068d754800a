core_sources += files(
  'call-stack.c',
  'facts.c',
  'listing.c',
  'loop.c',
  'pass.c',
  'timeline.c',
  'trace.c',
)
