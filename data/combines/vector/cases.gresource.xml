<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/combines/vector">
    <file>bitcast.cases</file>
    <file>build.cases</file>
    <file>demanded.cases</file>
    <file>extract.cases</file>
    <file>load.cases</file>
    <file>masked.cases</file>
    <file>operation.cases</file>
    <file>shuffle.cases</file>
    <file>subvector.cases</file>
  </gresource>
</gresources>
