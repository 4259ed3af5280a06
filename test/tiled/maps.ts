// Small maps and side files, one for each form that Tiled writes.
export const TILESET = {
  firstgid: 1,
  name: 'things',
  image: 'things.png',
  tilewidth: 16,
  tileheight: 16,
  tiles: [
    {
      id: 7,
      type: 'Coin',
      properties: [
        { name: 'worth', type: 'int', value: 1 },
        { name: 'from', type: 'string', value: 'tile' },
      ],
    },
  ],
};

export function mapOf(objects, extra = {}) {
  return {
    type: 'map',
    orientation: 'orthogonal',
    width: 8,
    height: 8,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [TILESET],
    layers: [{ type: 'objectgroup', name: 'objects', objects }],
    ...extra,
  };
}

export function properties(values) {
  const typeOf = (value) =>
    value?.id !== undefined
      ? 'object'
      : { number: 'float', boolean: 'bool', string: 'string', object: 'class' }[typeof value];
  return Object.entries(values).map(([name, value]) => ({ name, type: typeOf(value), value: value?.id ?? value }));
}

export const FILES = {
  'parts/gem.tx': `<?xml version="1.0" encoding="UTF-8"?>
<template>
 <tileset firstgid="1" source="../sets/gems.tsx"/>
 <object name="gem" gid="3" width="20" height="10">
  <properties>
   <property name="from" value="template"/>
   <property name="shiny" type="bool" value="true"/>
   <property name="note">two
lines</property>
   <property name="owner" type="object" value="0"/>
   <property name="steps" type="list"><item type="int" value="1"/><item value="b"/></property>
   <property name="Glow" type="class" propertytype="Glow"><properties><property name="size" type="float" value="1.5"/></properties></property>
  </properties>
 </object>
</template>`,
  'sets/gems.tsx': `<tileset name="gems" tilewidth="10" tileheight="10" objectalignment="center">
 <tileoffset x="1" y="2"/>
 <tile id="2" class="Gem"><properties><property name="worth" type="int" value="5"/><property name="from" value="tile"/></properties></tile>
</tileset>`,
  'parts/path.tx': '<template><object visible="0" rotation="90"><polyline points="0,0 4,-2.5"/></object></template>',
  'crate.tj': JSON.stringify({
    type: 'template',
    tileset: { firstgid: 1, source: 'crates.tsj' },
    object: { gid: 6, type: 'Crate', width: 0, height: 0 },
  }),
  'crates.tsj': JSON.stringify({
    name: 'crates',
    tilewidth: 99,
    tileheight: 99,
    tiles: [{ id: 5, image: 'crate.png', imagewidth: 30, imageheight: 40 }],
  }),
};

export const WITH_FILES = mapOf(
  [
    { id: 1, template: 'parts/gem.tx', x: 100, y: 50 },
    { id: 2, template: 'parts\\path.tx', x: 5, y: 6 },
    { id: 3, template: 'crate.tj', x: 0, y: 100, name: 'mine', properties: properties({ from: 'object' }) },
  ],
  { tilesets: [TILESET, { firstgid: 50, source: 'sets/gems.tsx' }, { firstgid: 90, source: 'unused.tsx' }] },
);
