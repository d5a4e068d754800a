app_sources += files('main.c', 'why.c')
foreach folder : ['inspect', 'export', 'rules', 'verify', 'import', 'lesson']
  subdir(folder)
endforeach
if have_window
  app_sources += files('window.c')
endif
