tests += {'released': {'sources': files('released.c')}}
