resources += gnome.compile_resources('core-resources', 'core.gresource.xml', c_name: 'ds_core')
foreach folder : ['desktop', 'examples', 'lessons']
  subdir(folder)
endforeach
