<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/combines/select">
    <file>compare-load.cases</file>
    <file>compare-remainder.cases</file>
    <file>compare.cases</file>
    <file>freeze.cases</file>
    <file>select-load.cases</file>
  </gresource>
</gresources>
