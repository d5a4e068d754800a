<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/ui">
    <file alias="icons/scalable/apps/org.dagscope.Dagscope.svg">org.dagscope.Dagscope.svg</file>
    <file>style.css</file>
    <file>languages/selectiondag.lang</file>
    <file>panes/breakpoints.ui</file>
    <file>panes/combines.ui</file>
    <file>panes/details.ui</file>
    <file>panes/export.ui</file>
    <file>panes/lesson.ui</file>
    <file>panes/listing.ui</file>
    <file>panes/notices.ui</file>
    <file>panes/picture.ui</file>
    <file>panes/progress.ui</file>
    <file>panes/runs.ui</file>
    <file>panes/search.ui</file>
    <file>panes/steps.ui</file>
    <file>panes/texts.ui</file>
    <file>panes/transport.ui</file>
    <file>panes/values.ui</file>
    <file>panes/welcome.ui</file>
    <file>widgets/code-view.ui</file>
    <file>widgets/row.ui</file>
    <file>window/window.ui</file>
  </gresource>
</gresources>
