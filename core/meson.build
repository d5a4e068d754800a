foreach room : ['base', 'dag', 'analysis', 'semantics', 'trace', 'explain', 'rules', 'meanings', 'combine', 'read',
                'check', 'draw', 'document', 'lesson']
  subdir(room)
endforeach

# Nothing refers to a resource by symbol, so a plain static link would drop them.
resource_library = static_library('resources', resources, dependencies: gio)
core = declare_dependency(
  link_with: static_library('core', core_sources, include_directories: top, dependencies: core_deps),
  link_whole: resource_library,
  include_directories: top,
  dependencies: core_deps,
)
