resources += gnome.compile_resources('lesson-resources', 'lessons.gresource.xml', c_name: 'ds_lessons')
