import * as Phaser from 'phaser';
import { Guard } from './guard';
import { Health } from './health';
import { input, Lamp } from './lamp';
import { Hero } from './prefabs';
import { Hurt } from './signals';

export class Level extends Phaser.Scene {
  create() {
    const { entities } = this;
    const hero = entities.spawn(Hero, 50, 50);
    entities.spawn('foe', 55, 50).getComponent(Guard)?.go('chase');
    entities.spawn('rat', 150, 50).setName('rat');
    entities.spawn('bat', 150, 150).setName('bat');
    entities.spawn('chest', 20, 150).setName('chest');
    const lamp = entities.add(this.add.image(20, 20, '__DEFAULT'), [Lamp]);
    const contacts = { enter: 0, stay: 0, exit: 0, hurt: 0 };
    const count = (key: keyof typeof contacts) => () => void contacts[key]++;
    entities.overlap(Health, Guard, { enter: count('enter'), stay: count('stay'), exit: count('exit') });
    entities.scope.on(Hurt, count('hurt'));
    Object.assign(window, { scene: this, hero, contacts, Health, Guard, lamp, input });
  }
}
