tests += {'ir': {'sources': files('building.c', 'main.c', 'native.c', 'subjects.c', 'reading.c')}}
