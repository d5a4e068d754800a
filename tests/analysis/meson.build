tests += {'analysis': {'sources': files('known-bits.c')}}
