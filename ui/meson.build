ui_sources = files(
  'model/breakpoints.c', 'model/combines.c', 'model/details.c', 'model/editing.c',
  'model/examples.c', 'model/experiments.c', 'model/exporting.c', 'model/fact.c', 'model/jobs.c',
  'model/lessons.c', 'model/listing.c', 'model/loading.c', 'model/log.c', 'model/notices.c',
  'model/opening.c', 'model/question-node.c', 'model/question-worklist.c', 'model/runs.c',
  'model/search.c', 'model/selection.c', 'model/showing.c', 'model/source.c', 'model/stepping.c',
  'model/steps.c', 'model/values.c', 'model/verdicts.c', 'model/view-model.c',
  'widgets/code-view.c', 'widgets/facts.c', 'widgets/pane.c', 'widgets/row-list.c', 'widgets/row.c',
  'panes/breakpoints.c', 'panes/combines.c', 'panes/details.c', 'panes/export.c', 'panes/lesson.c',
  'panes/listing.c', 'panes/notices.c', 'panes/picture.c', 'panes/progress.c', 'panes/runs.c',
  'panes/search.c', 'panes/steps.c', 'panes/texts.c', 'panes/transport.c', 'panes/values.c',
  'panes/welcome.c',
  'window/actions.c', 'window/command-table.c', 'window/commands.c', 'window/files.c',
  'window/init.c', 'window/window.c',
)
ui_deps = window_deps
subdir('canvas')

ui_resources = gnome.compile_resources('ui-resources', 'ui.gresource.xml', c_name: 'ds_ui',
  source_dir: ['.', '../data/desktop'])
ui = declare_dependency(
  link_with: static_library('ui', ui_sources, dependencies: [core, ui_deps]),
  link_whole: static_library('ui-resources', ui_resources, dependencies: gio),
  dependencies: ui_deps,
)
