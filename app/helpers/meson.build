subdir('import')
subdir('layout')
