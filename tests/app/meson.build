tests += {'app': {'sources': files('commands.c')}}
tests += {'passes': {'sources': files('passes.c')}}
