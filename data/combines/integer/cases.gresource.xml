<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/combines/integer">
    <file>division.cases</file>
    <file>multiplication.cases</file>
    <file>reassociation.cases</file>
    <file>rotation.cases</file>
  </gresource>
</gresources>
