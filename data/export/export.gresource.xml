<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope/export">
    <file>player.html</file>
  </gresource>
</gresources>
