subdir('log')
subdir('ir')
