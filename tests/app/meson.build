tests += {'app': {'sources': files('commands.c')}}
tests += {'passes': {'sources': files('passes.c')}}
tests += {'verify': {'sources': files('verify.c')}}
tests += {'why': {'sources': files('why.c')}}
tests += {'bisect': {'sources': files('bisect.c')}}
tests += {'bisection': {'sources': files('bisection.c')}}
