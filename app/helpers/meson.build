subdir('import')
subdir('layout')
subdir('solve')
