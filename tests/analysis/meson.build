tests += {'analysis': {'sources': [files('known-bits.c'), random_dags]}}
