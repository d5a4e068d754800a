tests += {'draw': {'sources': files('exports.c', 'main.c', 'scenes.c')}}
