// Only compiled, never run: against the source, and against the installed package on each version of TypeScript.
import * as Phaser from 'phaser';
import { Component, type Entity, field, StateMachine } from 'phaser-entities';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Compiles only if the value has exactly the type `Wanted`, so `any` does not pass. */
declare function exactly<Wanted>(): <Given>(
  value: Given,
  ...proof: Same<Wanted, Given> extends true ? [] : [never]
) => void;

export class Door extends Component.define('Door', { on: Phaser.GameObjects.Sprite, exports: ['open', 'span'] }) {
  open(_ms: number) {
    return this;
  }
  span() {
    return this.entity.width * 2;
  }
  introduce(lever: Lever) {
    lever.door = this.entity;
    return this.entity;
  }
}
export class Gate extends Door.define('Gate') {}
export class Key extends Component.define('Key', { on: Phaser.GameObjects.Sprite }) {}
export class Lock extends Component.define('Lock', { depends: [Door] }) {}

export class Lever extends Component.define('Lever', {
  props: {
    delay: field.number(3, { min: 0, max: 5, step: 1 }),
    side: field.oneOf('left', 'right'),
    tint: field.color(0xffffff),
    door: field.entity(Door),
    path: field.points(),
  },
  state: { next: field.entity(), gate: field.entity(Gate) },
}) {
  read() {
    exactly<number>()(this.delay);
    exactly<'left' | 'right'>()(this.side);
    exactly<number>()(this.tint);
    exactly<{ x: number; y: number }[]>()(this.path);
    exactly<Entity | null>()(this.next);
    exactly<number | undefined>()(this.door?.span());
    this.door?.open(1).setTint(0).open(2);
    this.door?.getComponent(Door)?.open(1);
    this.door?.addComponent(Key);
    this.next?.getComponent(Lever)?.read();
    // @ts-expect-error it may be null
    this.door.open(1);
    // @ts-expect-error the argument is of another type
    this.door?.open('1');
    // @ts-expect-error no such export
    this.door?.opne(1);
    return this.door;
  }

  write(door: Door, gate: Gate, key: Key, lock: Lock, sprite: Phaser.GameObjects.Sprite) {
    this.door = door.entity;
    this.door = gate.entity;
    this.door = lock.entity;
    this.door = this.gate;
    this.door = this.entities.find(Door)?.entity ?? null;
    this.door = this.entities.add(sprite, [Door]);
    this.entities.query(Door).each((entity) => (this.door = entity));
    this.gate = gate.entity;
    this.next = this.entity;
    this.next = this.door;
    // @ts-expect-error it has no Door
    this.door = key.entity;
    // @ts-expect-error a Door need not be a Gate
    this.gate = door.entity;
    // @ts-expect-error it is no entity
    this.next = sprite;
    // @ts-expect-error the component is not its entity
    this.door = door;
  }

  pass(take: (door: Entity<object, Door>) => void) {
    if (this.door?.checkComponent(Door)) take(this.door);
  }
}

export class Quick extends Lever.define('Quick', { props: { delay: 0, side: 'right' } }) {
  turn() {
    this.side = 'left';
  }
}

export class Guard extends StateMachine.define('Guard', {
  states: ['patrol'],
  props: { mood: field.oneOf('calm', 'angry') },
  state: { prey: field.entity(Door) },
}) {
  patrol() {
    this.prey?.open(1);
  }
}

export function use(door: Door, key: Key) {
  Lever.with({ side: 'right', delay: 4, door: door.entity, path: [new Phaser.Math.Vector2()] });
  Guard.with({ mood: 'angry' });
  // @ts-expect-error no such mood
  Guard.with({ mood: 'sad' });
  // @ts-expect-error there must be a value
  field.oneOf();
  // @ts-expect-error a colour is a number
  field.color('#ffffff');

  // The entities of two components stay alike.
  const entities = [door.entity];
  entities.push(key.entity);
  return door.entity === key.entity ? entities : [];
}
