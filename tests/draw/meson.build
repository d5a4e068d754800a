tests += {'draw': {'sources': files('cards.c', 'exports.c', 'main.c', 'scenes.c', 'view.c')}}
if have_window
  tests += {'canvas': {'sources': files('canvas.c', '../ui/driver.c'), 'dependencies': ui}}
endif
