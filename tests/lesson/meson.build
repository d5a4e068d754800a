tests += {'lesson': {'sources': files('command.c', 'course.c', 'format.c', 'main.c', 'marking.c')}}
