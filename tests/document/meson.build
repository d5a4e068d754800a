tests += {'document': {'sources': files('document.c')}, 'timelines': {'sources': files('timelines.c')}}
