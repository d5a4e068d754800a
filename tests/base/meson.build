tests += {
  'process': {'sources': files('process.c')},
  'output': {'sources': files('output.c')},
  'source': {'sources': files('source.c')},
}
