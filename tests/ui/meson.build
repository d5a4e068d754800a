if have_window
  tests += {
    'model': {
      'sources': files('driver.c', 'experiments.c', 'model.c', 'questions.c', 'stepping.c',
        'recording.c', 'timeline.c'),
      'dependencies': ui,
    },
    'window': {'sources': files('driver.c', 'window.c'), 'dependencies': ui},
  }
endif
