executable('benchmark-drawing', 'drawing.c', 'crossings.c', dependencies: core)
