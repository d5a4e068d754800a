tests += {'combine': {'sources': files('main.c', 'cases.c', 'random.c')}}
