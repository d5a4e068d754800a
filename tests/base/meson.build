tests += {
  'process': {'sources': files('process.c')},
  'together': {'sources': files('together.c')},
  'output': {'sources': files('output.c')},
  'source': {'sources': files('source.c')},
}
