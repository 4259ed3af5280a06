import { findLink } from '../../src/plugin/scene-link';
import { fail } from '../../src/core/support/errors';
import { logging } from '../support/components';
import { startGame } from '../support/game';
import { refusal } from '../support/reports';

test('a feature joins each step of the frame after the components, and shutdown around their end', async () => {
  const { scene, entities, step } = await startGame();
  const log = [];
  const steps = ['preUpdate', 'update', 'postUpdate', 'beforeShutDown', 'shutDown'];
  findLink(scene).features.push(Object.fromEntries(steps.map((name) => [name, () => log.push(name)])));
  entities.add({}, [logging('A', log, ['update', 'postUpdate', 'onUnbind'])]);
  step();
  scene.scene.stop();
  step(2);
  expect(log.join(' ')).toBe('preUpdate A.update update A.postUpdate postUpdate beforeShutDown A.onUnbind shutDown');
});

test('a feature saves keys of its own, and can refuse them before a restore changes anything', async () => {
  const { scene, entities } = await startGame();
  const [, hero] = ['foe', 'hero'].map((name) => entities.add({ name, x: 1 }));
  let leader;
  findLink(scene).features.push({
    save: (indexes) => ({ leader: [...indexes].find(([{ target }]) => target === hero)[1] }),
    load: (save) =>
      save.leader >= 0 ? { finish: (records) => (leader = records[save.leader].target) } : fail('invalid-file', 'No.'),
  });
  const save = entities.snapshot();
  hero.x = 2;
  refusal(() => entities.restore({ ...save, leader: 'nobody' }), 'invalid-file');
  expect([hero.x, leader]).toEqual([2, undefined]);
  entities.restore(JSON.stringify(save));
  expect([hero.x, leader === hero]).toEqual([1, true]);
});
