import { component } from '../support/components';
import { FRAME, listenerCounts, startGame } from '../support/game';

const starts = {
  'as the first scene': (level) => ({ scene: level }),
  'as the first scene, with active: true': (level) => ({ scene: { ...level, active: true } }),
  'as a later scene, with active: true': (level) => ({
    before: (game) => game.scene.add('x', { ...level, active: true }),
  }),
  'by add, with active: true': (level) => ({ after: (game) => game.scene.add('x', { ...level, active: true }) }),
  'by add with autoStart': (level) => ({ after: (game) => game.scene.add('x', level, true) }),
  'by start': (level) => ({ after: (game) => (game.scene.add('x', level), game.scene.start('x')) }),
};

test.each(Object.keys(starts))('started %s, each run ticks after the clock and physics', async (how) => {
  const seen = [];
  let level;
  const Probe = component('Probe', {
    update(time) {
      seen.push(level.time.now === time);
    },
    postUpdate() {
      seen.push(Math.round(this.entity.x));
    },
  });
  function create() {
    level = this.sys.scene;
    this.entities.add(this.physics.add.image(0, 0).setVelocityX(600), [Probe]);
  }
  const { scene, before, after } = starts[how]({ create });
  const { game, step } = await startGame({ scene, beforeBoot: before });
  after?.(game);
  const runs = [0, 1].map(() => {
    step(5, FRAME + 0.001);
    const run = [seen.splice(0), listenerCounts(level.events)];
    level.scene.restart();
    return run;
  });
  expect(runs[0][0]).toEqual([true, 10, true, 20, true, 30, true, 40, true, 50]);
  expect(runs[1][0]).toEqual(runs[0][0]);
  expect(runs[0][1][0].postupdate).toBe(runs[1][1][0].postupdate);
});
