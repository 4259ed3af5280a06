// Only compiled, never run. Each statement fails, and the compiler must print the words in the comment after it.
import * as Phaser from 'phaser';
import { Component, GameObject, prefab, StateMachine } from 'phaser-entities';

declare const scene: Phaser.Scene;
const Anim = Component.define('Anim', { on: Phaser.GameObjects.Sprite });
const Label = prefab('label', { create: () => scene.add.text(0, 0, '') });

scene.entities.spawn(Label, 0, 0, [Anim]); // says: Anim cannot be added to this class of object
scene.entities.spawn(Label, 'left'); // says: 'string' is not assignable to parameter of type 'number'
scene.entities.add(scene.add.text(0, 0, ''), [Anim]); // says: Anim cannot be added to this class of object
GameObject.extend({}).addComponent(Anim); // says: Anim cannot be added to this class of object
Component.define('Door', { props: { scene: 'x' } }); // says: 'scene' is reserved for a member of Component
Component.define('Door', { state: { start: 0 } }); // says: 'start' is reserved for a member of Component
new (StateMachine.define('Door', { states: ['shut', 'open'] }))().go('ajar'); // says: '"ajar"' is not assignable
