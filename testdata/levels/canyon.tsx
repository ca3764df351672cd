<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="canyon" tilewidth="32" tileheight="32" tilecount="4" columns="4">
 <image source="canyon.png" width="128" height="32"/>
 <tile id="1" type="slope">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 32,32 0,32"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2" type="tree">
  <objectgroup>
   <object id="1" x="2" y="2" width="28" height="28">
    <ellipse/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="mine">
  <properties>
   <property name="gold" type="int" value="1500"/>
  </properties>
 </tile>
</tileset>
