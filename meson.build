project('dagscope', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  # Our libraries go only into programs. With -fPIC, the compiler may inline no public function.
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized', 'b_staticpic=false', 'b_pie=true'],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="dagscope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  # Callbacks and tables have fixed shapes, and few use all of theirs.
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  cc.get_supported_arguments('-Wshadow', '-Wmissing-prototypes', '-Wformat=2', '-Wvla'),
  language: 'c',
)

top = include_directories('.')
gio = dependency('gio-unix-2.0', version: '>= 2.74', include_type: 'system')
json = dependency('json-glib-1.0', include_type: 'system')
math = cc.find_library('m')
z3 = dependency('z3', required: get_option('z3'), include_type: 'system')
window_deps = []
have_window = true
foreach name, version : {'gtk4': '4.8', 'libadwaita-1': '1.2', 'gtksourceview-5': '5.0'}
  dep = dependency(name, version: '>= ' + version, required: get_option('window'), include_type: 'system')
  window_deps += dep
  have_window = have_window and dep.found()
endforeach

config = configuration_data()
config.set_quoted('DS_VERSION', meson.project_version())
config.set_quoted('DS_APPLICATION_ID', 'org.dagscope.Dagscope')
config.set10('DS_HAVE_WINDOW', have_window)
config.set10('DS_HAVE_Z3', z3.found())

# Each folder adds to these. A helper is {name: {'sources': ..., 'dependencies': ...}}.
resources = []
core_sources = []
core_deps = [gio, json, math]
app_sources = []
helpers = {}

subdir('data')
subdir('core')
ui = []
if have_window
  subdir('ui')
endif
subdir('app')

helper_dir = get_option('libexecdir') / 'dagscope'
config.set_quoted('DS_HELPER_DIR', get_option('prefix') / helper_dir)
configure_file(output: 'config.h', configuration: config)

dagscope = executable('dagscope', app_sources, dependencies: [core, ui], install: true)
programs = [dagscope]
foreach name, helper : helpers
  programs += executable(name, helper['sources'], dependencies: [core, helper['dependencies']],
    install: true, install_dir: helper_dir)
endforeach

if have_llvm
  programs += executable('dagscope-record', recorder_sources, kwargs: recorder_options, include_directories: top,
    install: true, install_dir: helper_dir)
endif

alias_target('programs', programs)

subdir('tests')
