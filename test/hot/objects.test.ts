import { Component } from '../../src';
import { swap } from '../../src/hot';
import { machine, startStage } from '../support/behaviour';
import { define } from './versions';

test('the object stays as it was, but shows what an edited onBind does to its look', async () => {
  const { add, step } = await startStage();
  const version = (more) =>
    define(
      'Hero',
      {},
      {
        onBind() {
          this.entity.setPosition(5, 5).setVelocity(0, 0).setAlpha(0.1).setData('coins', 0).play('walk');
        },
        ...more,
      },
    );
  const Old = version();
  const { entity } = add(Old);
  entity.setPosition(70, 80).setVelocity(60, 0).setAlpha(0.9).setData('coins', 4).play('spin');
  const motion = () => [entity.x, entity.y, entity.body.velocity.x, entity.getData('coins')];
  swap(Old, version({ update() {} }));
  expect([...motion(), entity.alpha, entity.anims.getName()]).toEqual([70, 80, 60, 4, 0.9, 'spin']);
  swap(Old, version({ onEnable: () => entity.setAlpha(0.5) }));
  expect([...motion(), entity.alpha]).toEqual([70, 80, 60, 4, 0.5]);
  step(60);
  expect(entity.x).toBeCloseTo(130, -0.5);
});

test('only a prop that the set-up reads, itself or through a method, shows on the object', async () => {
  const { add } = await startStage();
  const version = (props) =>
    class Big extends Component.define('Big', { props: { speed: 1, tint: 0xff0000, ...props } }) {
      onBind() {
        this.entity.setScale(this.entity.scale * 2).setAlpha(0);
        this.paint();
      }
      paint() {
        const { tint } = this;
        this.entity.setTint(tint);
      }
      update() {
        this.entity.x += this.speed;
      }
    };
  const Old = version();
  const entity = add(Old).entity.setAlpha(1);
  swap(Old, version({ speed: 2 }));
  expect([entity.scale, entity.alpha, entity.tintTopLeft]).toEqual([2, 1, 0xff0000]);
  swap(Old, version({ speed: 2, tint: 0x00ff00 }));
  expect(entity.tintTopLeft).toBe(0x00ff00);
});

test('an edit of a method or a class field that onBind uses shows on the object', async () => {
  const { add } = await startStage();
  class Base extends Component.define('Base') {
    onBind() {
      this.paint();
    }
  }
  const Old = class extends Base.define('Lamp') {
    paint() {
      this.entity.setAlpha(0.1);
    }
  };
  const { entity } = add(Old);
  const Second = class extends Base.define('Lamp') {
    glow = 0.2;
    paint() {
      this.entity.setAlpha(this.glow);
    }
  };
  const Third = class extends Base.define('Lamp') {
    glow = 0.3;
    paint() {
      this.entity.setAlpha(this.glow);
    }
  };
  expect([Second, Third].map((next) => (swap(Old, next), entity.alpha))).toEqual([0.2, 0.3]);
});

test("the velocity that a state's method sets follows an edit of the prop that it reads", async () => {
  const { add, step } = await startStage();
  const states = {
    patrol() {
      this.entity.setVelocityX(this.speed).setX(0);
    },
  };
  const version = (props) => machine('Guard', states, {}, { props: { speed: 5, sight: 1, ...props } });
  const Old = version();
  const { entity } = add(Old);
  step();
  entity.setVelocityX(-5).setX(40);
  swap(Old, version({ sight: 2 }));
  expect(entity.body.velocity.x).toBe(-5);
  swap(Old, version({ sight: 2, speed: 9 }));
  expect([entity.body.velocity.x, entity.x]).toEqual([9, 40]);
});
