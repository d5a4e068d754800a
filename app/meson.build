app_sources += files('main.c')
foreach folder : ['inspect', 'export', 'verify', 'import', 'lesson']
  subdir(folder)
endforeach
