<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lamp" tilewidth="16" tileheight="48" tilecount="2" columns="2">
 <image source="../art/lamp.png" width="32" height="48"/>
 <tile id="0" type="goal"/>
</tileset>
