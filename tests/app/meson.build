tests += {'app': {'sources': files('commands.c')}}
