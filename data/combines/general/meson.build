resources += gnome.compile_resources('general-cases', 'cases.gresource.xml', c_name: 'ds_general_cases')
