import * as Phaser from 'phaser';
import { Component } from 'phaser-entities';

/** The scene's one particle emitter. Others reach it by `entities.find(Sparks)`. */
export class Sparks extends Component.define('Sparks', { on: Phaser.GameObjects.Particles.ParticleEmitter }) {
  burst({ x, y }: { x: number; y: number }, colour: number, count: number): void {
    if (this.enabled) this.entity.setParticleTint(colour).explode(count, x, y);
  }
}
