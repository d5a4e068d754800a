tests += {'log': {'sources': files('damage.c', 'exercise.c', 'kinds.c', 'main.c', 'pairing.c', 'pastes.c', 'raw-text.c', 'replay.c', 'wrapping.c')}}
