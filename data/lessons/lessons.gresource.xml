<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope">
    <file>handout.css</file>
  </gresource>
  <gresource prefix="/org/dagscope/Dagscope/lessons">
    <file>01-reading.lesson</file>
    <file>02-worklist.lesson</file>
    <file>03-chains.lesson</file>
    <file>04-loads.lesson</file>
    <file>05-stores.lesson</file>
    <file>06-division.lesson</file>
    <file>07-bits.lesson</file>
    <file>08-targets.lesson</file>
    <file>09-loops.lesson</file>
    <file>10-wrong.lesson</file>
    <file>11-your-code.lesson</file>
    <file>12-building.lesson</file>
    <file>13-types.lesson</file>
    <file>14-operations.lesson</file>
    <file>15-selection.lesson</file>
    <file>16-addresses.lesson</file>
    <file>17-scheduling.lesson</file>
    <file>18-processors.lesson</file>
    <file>19-miscompile.lesson</file>
  </gresource>
</gresources>
