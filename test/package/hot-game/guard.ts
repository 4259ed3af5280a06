import { type Scope } from 'phaser-entities';
import { Creature } from './creature';
import { SIGHT } from './tuning';

export class Guard extends Creature.define('Guard', {
  states: ['chase'],
  props: { sight: SIGHT },
  state: { gait: '' },
}) {
  chase(scope: Scope) {
    scope.tick(() => void (this.gait = 'walk'));
  }
}
