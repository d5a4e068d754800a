subdir('layout')
subdir('record')
subdir('solve')
