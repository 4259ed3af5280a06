import { EntityManager, scaled, threeComponents, times } from '../support.js';

function setUp(step, count) {
  const manager = new EntityManager();
  const classes = threeComponents();
  manager.query(classes[0], classes[1]);
  let entities = [];
  let work = 0;
  const add = () => (entities = times(scaled(count), () => manager.add({}, classes)));
  const steps = {
    add,
    tick: () => times(20, () => manager.update(0, 16)),
    remove: () => entities.forEach((entity) => manager.remove(entity)),
    clear: () => manager.clear(),
  };
  return {
    before() {
      if (step === 'add') manager.clear();
      else if (manager.size === 0) add();
      gc();
    },
    run: () => (steps[step](), work++),
    checksum: () => work + manager.size / scaled(count),
  };
}

export default ['add', 'tick', 'remove', 'clear'].map((step) => ({
  title: `Growth of ${step}, on plain objects (10 is linear, 100 quadratic)`,
  rounds: 11,
  contenders: { '10,000': () => setUp(step, 10_000), '100,000': () => setUp(step, 100_000) },
  compare: [['100,000', '10,000']],
}));
