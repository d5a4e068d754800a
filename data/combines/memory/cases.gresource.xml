<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/combines/memory">
    <file>chains.cases</file>
    <file>dead-stores.cases</file>
    <file>extending-loads.cases</file>
    <file>indexed.cases</file>
    <file>joined-loads.cases</file>
    <file>loads.cases</file>
    <file>masked-bits.cases</file>
    <file>merged-stores.cases</file>
    <file>narrow-loads.cases</file>
    <file>promotion.cases</file>
    <file>store-types.cases</file>
    <file>stored-pieces.cases</file>
    <file>token-factors.cases</file>
    <file>updates.cases</file>
  </gresource>
</gresources>
