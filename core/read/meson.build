subdir('text')
subdir('replay')
subdir('saved')
subdir('llvm')
