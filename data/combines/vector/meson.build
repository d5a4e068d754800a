resources += gnome.compile_resources('vector-cases', 'cases.gresource.xml', c_name: 'ds_vector_cases')
