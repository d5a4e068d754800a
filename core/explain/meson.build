core_sources += files(
  'breakpoint.c',
  'chain-path.c',
  'compare.c',
  'describe.c',
  'effect-accesses.c',
  'effect-chains.c',
  'effect-replacements.c',
  'effect.c',
  'history.c',
  'outline.c',
  'search.c',
  'side.c',
)
