import * as Phaser from 'phaser';
import { Component, prefab, Prefabs } from 'phaser-entities';
import { foe } from './foe-maker';
import foes from './foes.json';
import { Guard } from './guard';
import { Health } from './health';

const create = (scene: Phaser.Scene) => scene.physics.add.sprite(0, 0, '__DEFAULT');

export const Hero = prefab('hero', { create, components: [Health.with({ max: 20 })] });

Prefabs.add(Hero, prefab('foe', { create, components: [Guard], pool: 2 }), foe('rat', create));
Prefabs.add(prefab('chest', { create, components: [Component.define('Loot', { state: { gold: 5 } })] }));
Prefabs.addJSON(foes);
