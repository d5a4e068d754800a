tests += {'ir': {'sources': files('main.c', 'native.c', 'subjects.c', 'reading.c')}}
