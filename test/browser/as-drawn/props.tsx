<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="40" tileheight="60" tilecount="1" columns="0" objectalignment="bottom">
 <tileoffset x="4" y="6"/>
 <tile id="0">
  <image width="40" height="60" source="tree.png"/>
 </tile>
</tileset>
