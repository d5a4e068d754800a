tests += {'trace': {'sources': files('main.c', 'effects.c', 'json.c', 'questions.c')}}
