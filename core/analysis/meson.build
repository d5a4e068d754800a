core_sources += files('address.c', 'alias.c', 'known-bits.c', 'known-facts.c', 'known-transfer.c', 'sign-bits.c')
