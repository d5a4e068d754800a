tests += {'ir': {'sources': files('building.c', 'main.c', 'reading.c')}}
