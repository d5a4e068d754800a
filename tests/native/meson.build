if have_llvm
  trial = declare_dependency(
    link_with: static_library('trial', 'processors.c', 'program.c', 'random-ir.c', 'trial.c', dependencies: core),
  )
  tests += {'native': {'sources': files('main.c'), 'dependencies': trial}}
  executable('benchmark-meanings', 'benchmark.c', dependencies: [core, trial])
endif
