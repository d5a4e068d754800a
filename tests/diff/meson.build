tests += {
  'alignment': {'sources': files('alignment.c')},
  'diff': {'sources': files('command.c')},
}
