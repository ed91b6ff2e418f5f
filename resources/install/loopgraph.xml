<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-loopgraph+json">
    <comment>loopgraph game</comment>
    <sub-class-of type="application/json"/>
    <icon name="loopgraph"/>
    <glob pattern="*.loops.json"/>
  </mime-type>
</mime-info>
