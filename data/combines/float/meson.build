resources += gnome.compile_resources('float-cases', 'cases.gresource.xml', c_name: 'ds_float_cases')
