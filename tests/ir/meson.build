llc = have_llvm ? run_command(llvm_config, '--bindir', check: true).stdout().strip() / 'llc' : ''
tests += {'ir': {'sources': files('failures.c', 'main.c', 'recording.c', 'lessons.c', 'native.c', 'subjects.c', 'reading.c'),
  'dependencies': declare_dependency(compile_args: '-DLLC="@0@"'.format(llc))}}
