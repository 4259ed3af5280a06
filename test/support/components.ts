import { Component } from '../../src/core';

export class Health extends Component.define('Health', {
  props: { max: 100 },
  state: { hp: 0 },
  exports: ['damage', 'isDead'],
}) {
  onBind() {
    this.hp = this.max;
  }
  damage(amount) {
    this.hp -= amount;
    if (this.hp <= 0) this.entities.remove(this.entity);
    return this;
  }
  isDead() {
    return this.hp <= 0;
  }
}

export class Armored extends Health.define('Armored', { props: { armor: 1 } }) {}

export class Poison extends Component.define('Poison', { depends: [Health], props: { perSecond: 2 } }) {
  update(_time, delta) {
    this.entity.damage((this.perSecond * delta) / 1000);
  }
}

export const Dead = Component.define('Dead');

/** A named component class with these methods. */
export function component(name, methods = {}, spec = {}) {
  const cls = class extends Component.define(name, spec) {};
  Object.assign(cls.prototype, methods);
  return cls;
}

/** A component that writes `<name>.<hook>` to `log` for each of these hooks, and then calls its own. */
export function logging(name, log, hooks = ['onBind', 'onUnbind'], spec = {}, own = {}) {
  const methods = hooks.map((hook) => [
    hook,
    function (...args) {
      log.push(`${name}.${hook}`);
      own[hook]?.apply(this, args);
    },
  ]);
  return component(name, Object.fromEntries(methods), spec);
}
