ui_sources = files(
  'model/blocks.c', 'model/breakpoints.c', 'model/buffer.c', 'model/caption.c', 'model/code.c',
  'model/combines.c', 'model/comparer.c', 'model/dag-text.c', 'model/details.c', 'model/editor.c',
  'model/examples.c', 'model/excerpt.c', 'model/experiments.c', 'model/exporter.c',
  'model/finder.c', 'model/flow.c',
  'model/jobs.c', 'model/loading.c', 'model/marks.c', 'model/model.c',
  'model/notices.c', 'model/opener.c', 'model/panes.c', 'model/picker.c', 'model/progress.c',
  'model/properties.c', 'model/question-node.c', 'model/question-worklist.c', 'model/rows.c',
  'model/session.c', 'model/showing.c', 'model/source.c', 'model/stepper.c', 'model/steps.c',
  'model/tutor.c', 'model/values.c', 'model/verdicts.c',
  'widgets/choices.c', 'widgets/code-view.c', 'widgets/list-view.c', 'widgets/pane.c',
  'widgets/slider.c',
  'panes/flow.c', 'panes/frame.c', 'panes/lesson.c', 'panes/picture.c', 'panes/welcome.c',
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
