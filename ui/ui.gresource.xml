<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/ui">
    <file alias="icons/scalable/apps/org.dagscope.Dagscope.svg">org.dagscope.Dagscope.svg</file>
    <file>style.css</file>
    <file>languages/selectiondag.lang</file>
    <file>panes/breakpoints.ui</file>
    <file>panes/details.ui</file>
    <file>panes/engine.ui</file>
    <file>panes/export.ui</file>
    <file>panes/flow.ui</file>
    <file>panes/frame.ui</file>
    <file>panes/lesson.ui</file>
    <file>panes/picture.ui</file>
    <file>panes/side.ui</file>
    <file>panes/steps.ui</file>
    <file>panes/texts.ui</file>
    <file>panes/transport.ui</file>
    <file>panes/welcome.ui</file>
    <file>rows/field.ui</file>
    <file>rows/item.ui</file>
    <file>rows/line.ui</file>
    <file>rows/note.ui</file>
    <file>rows/notice.ui</file>
    <file>widgets/code-view.ui</file>
  </gresource>
</gresources>
