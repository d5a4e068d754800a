<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/examples">
    <file>examples.ini</file>
    <file>algebra.dag</file>
    <file>byte-loads.dag</file>
    <file>chain-move.dag</file>
    <file>folded-load.dag</file>
    <file>store-merge.dag</file>
    <file>bytes.c</file>
  </gresource>
</gresources>
