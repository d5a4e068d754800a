test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'DAGSCOPE': dagscope.full_path(),
  'DAGSCOPE_HELPERS': meson.project_build_root(),
  'G_SLICE': 'always-malloc',
})

random_dags = files('support/random-dag.c')

# Each folder adds {name: {'sources': ..., 'dependencies': ...}}: one GLib test program each.
tests = {}
foreach folder : ['dag', 'analysis', 'semantics', 'trace', 'rules', 'combine', 'log', 'ir', 'check', 'draw',
                  'document', 'lesson', 'ui', 'app', 'benchmarks', 'fuzz']
  subdir(folder)
endforeach

foreach name, program : tests
  test(name,
    executable('test-' + name, program['sources'], dependencies: [core, program.get('dependencies', [])]),
    args: ['--tap', '--keep-going'], protocol: 'tap', env: test_env, depends: programs, timeout: 400,
  )
endforeach
