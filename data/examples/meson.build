resources += gnome.compile_resources('example-resources', 'examples.gresource.xml', c_name: 'ds_examples')
