<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="things" tilewidth="16" tileheight="16" tilecount="11" columns="11">
 <image source="../art/things.png" width="176" height="16"/>
 <tile id="0" type="coin">
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="12" height="14"/>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="125"/>
   <frame tileid="1" duration="125"/>
   <frame tileid="2" duration="125"/>
   <frame tileid="3" duration="125"/>
  </animation>
 </tile>
 <tile id="4" type="drop">
  <properties>
   <property name="splash" type="color" value="#ff4596d6"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="6" width="10" height="10"/>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="250"/>
   <frame tileid="5" duration="250"/>
  </animation>
 </tile>
 <tile id="6" type="moth">
  <properties>
   <property name="splash" type="color" value="#ffd9789a"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="3" y="4" width="10" height="12"/>
  </objectgroup>
  <animation>
   <frame tileid="6" duration="125"/>
   <frame tileid="7" duration="125"/>
  </animation>
 </tile>
 <tile id="8" type="glass">
  <objectgroup draworder="index">
   <object id="1" x="2" y="2" width="12" height="14"/>
  </objectgroup>
 </tile>
 <tile id="9" type="spring">
  <objectgroup draworder="index">
   <object id="1" x="2" y="9" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="10" type="spikes">
  <objectgroup draworder="index">
   <object id="1" x="3" y="11" width="10" height="5"/>
  </objectgroup>
 </tile>
</tileset>
