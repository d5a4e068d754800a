tests += {'document': {'sources': files('document.c')}}
