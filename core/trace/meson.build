core_sources += files(
  'call-stack.c',
  'compare.c',
  'facts.c',
  'listing.c',
  'loop.c',
  'pass.c',
  'timeline.c',
  'trace.c',
)
