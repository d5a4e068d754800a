tests += {'trace': {'sources': files('main.c', 'effects.c', 'json.c', 'passes.c', 'questions.c')}}
