<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/combines/float">
    <file>constant.cases</file>
    <file>negation.cases</file>
    <file>precision.cases</file>
  </gresource>
</gresources>
