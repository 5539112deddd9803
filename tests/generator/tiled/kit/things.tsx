<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="2" columns="0">
 <tile id="0" type="Switch">
  <properties>
   <property name="needs" value="apple"/>
   <property name="script" type="file" value="pull.lua"/>
  </properties>
 </tile>
 <tile id="1" type="Goblin"><properties><property name="hp" type="int" value="4"/></properties></tile>
</tileset>
