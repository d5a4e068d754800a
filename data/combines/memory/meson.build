resources += gnome.compile_resources('memory-cases', 'cases.gresource.xml', c_name: 'ds_memory_cases')
