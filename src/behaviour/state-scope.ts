import { type Alarm, type AlarmProgress, type Binding, LiveScope, ROUNDING } from '../core/internal.js';

/** What a state's scope asks of its machine. */
export interface StateOwner {
  readonly binding: Binding;
  /** Whether a change of state is waiting, and could be made now but for the routines. */
  readonly wantsToLeave: boolean;
  makeChanges(): void;
}

/** How far a state had come when it was saved. */
export interface Resumption {
  readonly time: number;
  /** An alarm takes its item out of this list. */
  readonly alarms: (AlarmProgress | undefined)[];
}

type EntryAlarm = Pick<Alarm, 'ms' | 'timesFired' | 'isDone' | 'turn'>;

/** The scope of one stay in a state. It knows which alarms the entry started, so that they can go on after a load. */
export class StateScope extends LiveScope {
  /** Whether the state's method is running. That is done whole, even if the component is disabled. */
  isEntering: boolean = true;
  private readonly entryAlarms: EntryAlarm[] = [];

  constructor(
    private readonly machine: StateOwner,
    parent: LiveScope,
    private readonly resumption: Resumption | undefined,
  ) {
    super(machine.binding, false, parent);
  }

  override get isAwake(): boolean {
    return !this.isEnded && (this.owner.isAwake || (this.isEntering && this.steps > 0));
  }

  override get isClosing(): boolean {
    return super.isClosing || this.machine.wantsToLeave;
  }

  override afterSteps(): void {
    if (this.steps === 0) this.machine.makeChanges();
  }

  override prepare(alarm: Alarm, isWait: boolean): void {
    if (!this.isEntering) return;
    const { resumption, entryAlarms } = this;
    const saved = resumption && this.takeSaved(resumption, alarm.ms);
    // A routine that was past its first wait begins from its top, and so waits in full, in this load and the next.
    const isPast = isWait && saved?.done;
    entryAlarms.push(isPast ? { ms: alarm.ms, timesFired: 1, isDone: true, turn: 0 } : alarm);
    if (!resumption || isPast) return;

    const { ms, repeats } = alarm;
    const timesDue = repeats ? Math.floor((resumption.time + ROUNDING) / ms) : 0;
    // An `every` that is overdue fires once, however much shorter the game has made it since the save.
    alarm.timesFired = (saved?.fired ?? 0) < timesDue ? timesDue - 1 : timesDue;
    const left = repeats ? (alarm.timesFired + 1) * ms - resumption.time : ms - resumption.time;
    alarm.left = ms === Infinity ? ms : repeats ? Math.min(ms, Math.max(left, -ms)) : Math.max(left, 0);
    alarm.isDone = saved?.done ?? false;
    alarm.turn = saved?.turn ?? 0;
  }

  saveAlarms(): AlarmProgress[] {
    return this.entryAlarms.map(({ ms, timesFired, isDone, turn }) => ({
      ms: Number.isFinite(ms) ? ms : undefined,
      ...(isDone ? { done: true } : { fired: timesFired || undefined, turn: turn || undefined }),
    }));
  }

  /** An alarm is known by its length, or else by its place, as the entry may skip one or draw a length at random. */
  private takeSaved({ alarms }: Resumption, ms: number): AlarmProgress | undefined {
    const alike = alarms.findIndex((saved) => saved?.ms === ms);
    const index = alike < 0 ? this.entryAlarms.length : alike;
    const saved = alarms[index];
    alarms[index] = undefined;
    return saved;
  }
}
