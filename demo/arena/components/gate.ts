import { Component } from 'phaser-entities';
import { Spin } from '../../basics/components/spin';
import { Sparks } from './sparks';

/** Where foes come in. */
export class Gate extends Component.define('Gate', { depends: [Spin], exports: ['admit'] }) {
  admit(key: string): void {
    this.entities.spawn(key, this.entity.x, this.entity.y);
    this.entities.find(Sparks)?.burst(this.entity, 0xc58bff, 10);
  }
}
