resources += gnome.compile_resources('core-resources', 'core.gresource.xml', c_name: 'ds_core')
foreach folder : ['desktop', 'examples', 'lessons', 'combines/general', 'combines/integer', 'combines/memory',
                  'combines/select', 'combines/float', 'combines/vector']
  subdir(folder)
endforeach
