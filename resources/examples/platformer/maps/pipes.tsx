<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="pipes" tilewidth="32" tileheight="32" tilecount="2" columns="2">
 <image source="../art/pipes.png" width="64" height="32"/>
 <tile id="0">
  <properties>
   <property name="leads_to" value="pipe"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="leads_to" value="warp"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
</tileset>
