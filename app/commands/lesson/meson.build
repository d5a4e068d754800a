app_sources += files(
  'class.c', 'deck.c', 'figure.c', 'handout.c',
)
