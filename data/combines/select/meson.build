resources += gnome.compile_resources('select-cases', 'cases.gresource.xml', c_name: 'ds_select_cases')
