resources += gnome.compile_resources('integer-cases', 'cases.gresource.xml', c_name: 'ds_integer_cases')
