import { StateMachine } from 'phaser-entities';

export class Creature extends StateMachine.define('Creature', { states: ['idle'] }) {
  idle() {}

  cry() {
    return 'growl';
  }
}
