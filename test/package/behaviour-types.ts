// Only compiled, never run: against the source, and against the installed package on each version of TypeScript.
import * as Phaser from 'phaser';
import {
  Component,
  type Entity,
  prefab,
  type Routine,
  type Scope,
  signal,
  StateMachine,
  timer,
  wait,
} from 'phaser-entities';

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
/** Compiles only if the value has exactly the type `Wanted`, so `any` does not pass. */
declare function exactly<Wanted>(): <Given>(
  value: Given,
  ...proof: Same<Wanted, Given> extends true ? [] : [never]
) => void;

export const Hurt = signal<{ amount: number }>('Hurt');
export const Toggled = signal<boolean>('Toggled');
export const Died = signal('Died');

export class Health extends Component.define('Health', {
  on: Phaser.GameObjects.Sprite,
  state: { hp: 3, safe: timer(900) },
  exports: ['damage'],
}) {
  damage(amount: number) {
    exactly<number>()(this.safe.remaining);
    this.scope.on(this.safe, () => this.safe.start(5));
    Hurt.emit(this.entity, { amount });
    Toggled.emit(this.entity, false);
    Died.emit(this.entity);
    // @ts-expect-error the payload is missing
    Hurt.emit(this.entity);
    // @ts-expect-error the payload is of another type
    Hurt.emit(this.entity, { amount: '1' });
    // @ts-expect-error it has no payload
    Died.emit(this.entity, 1);
    // @ts-expect-error it is read-only
    this.safe.remaining = 0;
    return this;
  }
}

const Box = prefab('box', { create: (scene) => scene.add.sprite(0, 0, 'box'), components: [Health] });

export class Guard extends StateMachine.define('Guard', {
  states: ['patrol', 'stunned'],
  props: { speed: 1 },
  depends: [Health],
  exports: ['go', 'is'],
}) {
  override canGo(state: string) {
    return state !== 'patrol' || this.current === 'stunned';
  }

  patrol(scope: Scope) {
    scope.on(Hurt, (payload) => exactly<{ amount: number }>()(payload));
    scope.on(Hurt, (_, foe) => foe.damage(1).setTint(0), this.entities.query(Health).first ?? null);
    scope.on(Died, (_, foe) => foe.damage(1).setTint(0), this.entities.query(Health));
    scope.on(Died, (_, self) => self.damage(1), this.entity);
    scope.on(Died, (_, any) => exactly<Entity>()(any), this.entities);
    scope.tick((_time, delta) => this.entity.damage(delta * this.speed));
    scope.watch(
      () => this.timeInState,
      (time, before) => [exactly<number>()(time), exactly<number | undefined>()(before)],
    );
    scope.spawn(Box, 1, 2).damage(1).setTint(0);
    this.go(this.previous ?? 'stunned', { again: true });
    // @ts-expect-error no such state
    this.go('rage');
    // @ts-expect-error no such state
    this.is('patrol', 'rage');
    // @ts-expect-error a string may be no state
    this.go(String(1));
    // @ts-expect-error the listener wants another payload
    scope.on(Hurt, (payload: string) => payload);
    // @ts-expect-error an emitter is no signal
    scope.on(this.entity, () => {});
    // @ts-expect-error an async function is no routine
    scope.run(async () => {});
  }

  *stunned(): Routine | void {
    exactly<number>()(yield* wait.frame());
    exactly<boolean>()(yield* wait.anim({ key: 'rise', repeat: 1 }, { reverse: true }));
    exactly<boolean>()(yield* wait.tween({ alpha: 0 }));
    exactly<string>()(yield* wait.promise(Promise.resolve(String(1))));
    exactly<{ amount: number } | undefined>()(yield* wait.signal(Hurt));
    exactly<[number] | undefined>()(yield* wait.event<[number]>(this.entity, 'hit'));
    exactly<[number, string]>()(yield* wait.all([wait.frame(), this.name()]));
    const end = yield* wait.race({ over: wait.ms(800), hit: wait.signal(Toggled) });
    exactly<'over' | 'hit'>()(end.winner);
    if (end.winner === 'hit') exactly<boolean | undefined>()(end.value);
  }

  *name(): Routine<string> {
    yield* wait.until(() => this.is('patrol'));
    return 'guard';
  }
}

export class Boss extends Guard.define('Boss', { states: ['rage'], state: { phase: 1 } }) {
  override stunned() {}

  rage() {
    if (this.is('rage', 'patrol')) this.go('stunned');
    // @ts-expect-error no such state
    this.go('dance');
    return this.phase + this.speed;
  }
}

export function play({ entities, add }: Phaser.Scene) {
  const boss = entities.add(add.sprite(0, 0, 'boss'), [Boss.with({ speed: 2 })]);
  exactly<boolean>()(boss.damage(1).go('rage'));
  exactly<'running' | 'restoring' | 'ending'>()(entities.status);
  const asGuard: Guard = boss.getComponent(Boss);
  entities.query(StateMachine).each((_, machine) => exactly<number>()(machine.timeInState));
  // @ts-expect-error no such state
  boss.go('dance');
  // @ts-expect-error only a Boss has it
  entities.add(add.sprite(0, 0, 'guard'), [Guard]).is('rage');
  // @ts-expect-error Health needs a Sprite
  entities.add({}, [Guard]);
  // @ts-expect-error only a machine has states
  Component.define('Door', { states: ['shut'] });
  return [boss, asGuard, asGuard.current] as const;
}
