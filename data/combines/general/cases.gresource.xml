<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/combines/general">
    <file>demanded.cases</file>
    <file>folding.cases</file>
  </gresource>
</gresources>
