tests += {'draw': {'sources': files('cards.c', 'exports.c', 'main.c', 'scenes.c')}}
