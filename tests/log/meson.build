tests += {'log': {'sources': files('damage.c', 'exercise.c', 'main.c', 'pastes.c', 'replay.c')}}
