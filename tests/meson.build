test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'DAGSCOPE': dagscope.full_path(),
  'DAGSCOPE_HELPERS': meson.project_build_root(),
  'G_SLICE': 'always-malloc',
  'GSK_RENDERER': 'cairo',
  'GTK_A11Y': 'none',
  'GSETTINGS_BACKEND': 'memory',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'support/leaks.txt',
})

# One library, so that it is compiled once.
support = static_library('support', 'support/files.c', 'support/program.c', 'support/random-dag.c', dependencies: core)

# Each folder adds {name: {'sources': ..., 'dependencies': ...}}: one GLib test program each.
tests = {}
foreach folder : ['base', 'dag', 'analysis', 'trace', 'rules', 'combine', 'log', 'ir', 'check', 'draw',
                  'document', 'lesson', 'ui', 'app', 'diff', 'released', 'native', 'benchmarks', 'fuzz']
  subdir(folder)
endforeach

foreach name, program : tests
  test(name,
    executable('test-' + name, program['sources'], link_with: support,
      dependencies: [core, program.get('dependencies', [])]),
    args: ['--tap', '--keep-going'], protocol: 'tap', env: test_env, depends: programs, timeout: 400,
  )
endforeach
