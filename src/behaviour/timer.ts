import {
  Alarm,
  type Binding,
  type Callback,
  LISTEN,
  type Listenable,
  type LiveScope,
  MOST_OVERDUE,
  SHORTEST_PERIOD,
  tidy,
  type Timer,
  TimerField,
  type TimerProgress,
} from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { keepUnwrapped } from '../core/support/proxies.js';
import { checkOptions } from '../core/support/spelling.js';
import { Channel, Link, listeners } from './channel.js';

function checkLength(call: string, ms: unknown, repeats: boolean, owner?: Binding): asserts ms is number {
  if (Number.isFinite(ms) && (repeats ? (ms as number) > 0 : (ms as number) >= 0)) return;
  const who = owner ? `A timer of ${owner.type.label}: ${call}` : call;
  expectArgument(false, `${who} needs a time in ms ${repeats ? 'above 0, since it repeats' : 'from 0 up'}`, ms);
}

function refuseOwnerless(): never {
  const mend = 'Declare it directly in the spec, as in state: { life: timer(1000) }, and never assign to that field.';
  return fail('invalid-argument', `This timer is not in a component's state. ${mend}`);
}

class SavedTimer extends TimerField implements Timer, Listenable {
  private length: number | undefined;
  private alarm: Alarm | undefined = undefined;
  private channel: Channel | undefined = undefined;
  /** What a timer without an owner was given by `migrate`. */
  private given: TimerProgress | undefined = undefined;
  private ranOut: boolean = false;

  constructor(
    private usualLength: number | undefined,
    public repeats: boolean,
    readonly owner: Binding | undefined,
  ) {
    super();
    this.length = usualLength;
  }

  get isRunning(): boolean {
    return this.alarm?.isDone === false;
  }

  get remaining(): number {
    return this.isRunning ? Math.max(0, tidy((this.alarm as Alarm).remaining)) : 0;
  }

  get progress(): number {
    if (!this.isRunning) return Number(this.ranOut);
    return this.length ? Math.max(0, 1 - this.remaining / this.length) : 0;
  }

  start(ms: number | undefined = this.usualLength ?? this.length): void {
    if (!this.owner && !TimerField.isMigrating) refuseOwnerless();
    checkLength('start', ms, this.repeats, this.owner);
    this.load({ length: ms, remaining: ms });
  }

  stop(): void {
    if (!this.owner && !TimerField.isMigrating) refuseOwnerless();
    if (this.alarm) this.owner?.scope?.release(this.alarm);
    this.alarm = this.given = undefined;
    this.ranOut = false;
  }

  copyFor(owner: Binding): SavedTimer {
    return new SavedTimer(this.usualLength, this.repeats, owner);
  }

  resetTo({ usualLength, repeats }: SavedTimer): void {
    this.stop();
    this.length = this.usualLength = usualLength;
    this.repeats = repeats;
  }

  save(): TimerProgress {
    const { length, alarm, given } = this;
    if (alarm && !alarm.isDone) return { length, remaining: tidy(alarm.remaining), turn: alarm.turn };
    return given ?? { length, ranOut: this.ranOut || undefined };
  }

  load(progress: TimerProgress): void {
    const { owner, repeats } = this;
    const { length = this.usualLength ?? progress.remaining, remaining, ranOut = false, turn } = progress;
    if (!owner) return void (this.given = progress);
    if (owner.component.entity === undefined)
      fail('component-unbound', `${owner.type.label} is on no entity. Start its timers from onBind on.`);
    this.stop();
    this.length = length;
    this.ranOut = ranOut;
    if (remaining === undefined) return;
    const scope = owner.component.scope as LiveScope;
    const alarm = (this.alarm = new Alarm(scope, Math.max(length ?? 0, SHORTEST_PERIOD), repeats, () => this.fire()));
    alarm.left = Math.max(-MOST_OVERDUE, remaining);
    alarm.turn = turn ?? scope.world?.timers.takeTurn() ?? 0;
    scope.hold(alarm);
  }

  [LISTEN](scope: LiveScope, fn: Callback, from: unknown): Link {
    if (!this.owner) refuseOwnerless();
    expectArgument(from === undefined, 'on takes only a timer and a function', from);
    this.channel ??= Object.assign(new Channel('scope.on(timer)'), { timerOwner: this.owner });
    return new Link(this.channel, scope, fn);
  }

  private fire(): void {
    const last = listeners.count;
    this.ranOut = !this.repeats;
    for (let link = this.channel?.first; link && link.turn <= last; link = link.next) link.call(undefined, undefined);
  }
}
keepUnwrapped(SavedTimer, 'Timer');

/**
 * Declares a timer in a component's `state`. It is stopped until `start`, and saves hold what remains of it.
 *
 * @example
 * class Shield extends Component.define('Shield', { state: { life: timer(7000) } }) {
 *   onBind() {
 *     this.life.start();
 *     this.scope.on(this.life, () => this.entity.removeComponent(this));
 *   }
 * }
 */
export function timer(ms?: number, options: { repeat?: boolean } = {}): Timer {
  checkOptions('timer', options, ['repeat']);
  const { repeat = false } = options;
  expectArgument(typeof repeat === 'boolean', "A timer's repeat must be true or false", repeat);
  if (ms !== undefined) checkLength('timer', ms, repeat);
  return new SavedTimer(ms, repeat, undefined);
}
