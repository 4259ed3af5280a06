import * as Phaser from 'phaser';
import { type Routine, type Scope, StateMachine, wait } from 'phaser-entities';
import { Foe } from './foe';
import { Gate } from './gate';
import { Pilot } from './pilot';

/** The prefab keys of a wave. Each of the first five brings a new kind. */
function lineUp(wave: number): string[] {
  const counts = {
    grunt: 4 + 2 * wave,
    dasher: wave > 1 ? wave : 0,
    spitter: wave > 2 ? wave - 1 : 0,
    brute: (wave - 2) / 2,
    boss: wave % 5 === 0 ? wave / 5 : 0,
  };
  const keys = Object.entries(counts).flatMap(([key, count]) => Array.from({ length: count }, () => key));
  return Phaser.Math.RND.shuffle(keys);
}

/** Sends in wave after wave. Its entity, the director, is a plain object. */
export class Waves extends StateMachine.define('Waves', {
  states: ['announce', 'send', 'fight'],
  state: { wave: 0, queue: new Array<string>() },
}) {
  announce(scope: Scope): void {
    this.queue = lineUp(++this.wave);
    scope.after(1500, () => this.go('send'));
  }

  send(scope: Scope): void {
    scope.every(Math.max(250, 800 - 50 * this.wave), () => {
      const { x = 0, y = 0 } = this.entities.find(Pilot)?.entity ?? {};
      const gates = [...this.entities.query(Gate)].filter(
        (gate) => gate.getComponent(Gate).enabled && Math.hypot(gate.x - x, gate.y - y) > 250,
      );
      if (gates.length === 0) return;
      const key = this.queue.pop();
      if (key) Phaser.Math.RND.pick(gates).admit(key);
      else this.go('fight');
    });
  }

  *fight(): Routine {
    yield* wait.until(() => this.entities.query(Foe).size === 0);
    this.go('announce');
  }
}
