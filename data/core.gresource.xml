<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/dagscope/Dagscope">
    <file>rules/add.rules</file>
    <file>rules/bits.rules</file>
    <file>rules/branch.rules</file>
    <file>rules/carry.rules</file>
    <file>rules/cast.rules</file>
    <file>rules/divide.rules</file>
    <file>rules/float.rules</file>
    <file>rules/logic.rules</file>
    <file>rules/minmax.rules</file>
    <file>rules/multiply.rules</file>
    <file>rules/rotate.rules</file>
    <file>rules/select.rules</file>
    <file>rules/setcc.rules</file>
    <file>rules/shift.rules</file>
    <file>rules/sub.rules</file>
    <file>rules/vector.rules</file>
    <file>targets/aarch64.integer.target</file>
    <file>targets/aarch64.memory.target</file>
    <file>targets/aarch64.select.target</file>
    <file>targets/aarch64.target</file>
    <file>targets/powerpc64.integer.target</file>
    <file>targets/powerpc64.memory.target</file>
    <file>targets/powerpc64.select.target</file>
    <file>targets/powerpc64.target</file>
    <file>targets/riscv64.integer.target</file>
    <file>targets/riscv64.memory.target</file>
    <file>targets/riscv64.select.target</file>
    <file>targets/riscv64.target</file>
    <file>targets/x86_64.integer.target</file>
    <file>targets/x86_64.memory.target</file>
    <file>targets/x86_64.select.target</file>
    <file>targets/x86_64.target</file>
    <file alias="icons/scalable/apps/org.dagscope.Dagscope.svg">desktop/org.dagscope.Dagscope.svg</file>
  </gresource>
</gresources>
