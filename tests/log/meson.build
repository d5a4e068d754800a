tests += {'log': {'sources': files('damage.c', 'exercise.c', 'main.c', 'pairing.c', 'pastes.c', 'raw-text.c', 'replay.c', 'wrapping.c')}}
