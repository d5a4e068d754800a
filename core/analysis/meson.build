core_sources += files('known-bits.c', 'known-facts.c', 'known-transfer.c', 'sign-bits.c')
if import('fs').exists('address.c')
  core_sources += files('address.c')
endif
if import('fs').exists('alias.c')
  core_sources += files('alias.c')
endif
