<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="lighthouse" tilewidth="48" tileheight="112" tilecount="2" columns="2">
 <image source="../art/lighthouse.png" width="96" height="112"/>
 <tile id="0" type="goal"/>
</tileset>
