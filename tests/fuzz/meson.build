if not get_option('fuzzers')
  subdir_done()
endif

# libFuzzer steers by coverage, so it needs a copy of the core that reports it.
sanitizers = ['-fsanitize=address,undefined', '-fno-sanitize-recover=all']
fuzzed_core = static_library('fuzzed-core', core_sources, '../log/exercise.c',
  c_args: [sanitizers, '-fsanitize=fuzzer-no-link'], include_directories: top, dependencies: core_deps)
fuzzers = []
foreach name : ['dump', 'log', 'rules']
  fuzzers += executable('fuzz-' + name, name + '.c', 'start.c', link_args: [sanitizers, '-fsanitize=fuzzer'],
    link_with: fuzzed_core, link_whole: resource_library, include_directories: top, dependencies: core_deps)
endforeach
alias_target('fuzzers', fuzzers)
