// Components with a prop of every sort.
import * as Phaser from 'phaser';
import { Component, field, timer } from '../../src';

export const Door = Component.define('Door');

export const Lamp = Component.define('Lamp', {
  props: {
    power: field.number(1, { min: 0, max: 1, step: 0.1 }),
    bulbs: field.number(2, { min: 1, max: 8, step: 1 }),
    mode: field.oneOf('steady', 'flicker'),
    tint: field.color(0x00cc00),
    door: field.entity(Door),
    wire: field.points(),
  },
  state: { heat: field.number(0), life: timer(5) },
});

export const Look = Component.define('Look', {
  props: {
    size: 1.5,
    reach: Infinity,
    glows: false,
    label: 'none',
    offset: { x: 0, y: 0, inner: { deep: true }, aim: new Phaser.Math.Vector2() },
    steps: [1, 2],
    tags: [],
    stops: [{ wait: 0 }],
    table: {},
    any: null,
    onHit: () => {},
  },
});
