import {
  type Alarm,
  type AlarmProgress,
  type Binding,
  LiveScope,
  MOST_OVERDUE,
  ROUNDING,
  type SpawnProgress,
  type StateEntry,
} from '../core/internal.js';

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
  readonly turn: number;
  /** An alarm takes its item out of this list. */
  readonly alarms: (AlarmProgress | undefined)[];
  /** So does a spawn. */
  readonly spawned: SpawnProgress[];
}

type EntryAlarm = Pick<Alarm, 'ms' | 'timesFired' | 'isDone' | 'turn'>;

/** The scope of one stay in a state. It knows what the entry started and spawned, so that this can go on after a load. */
export class StateScope extends LiveScope implements StateEntry {
  /** Whether the state's method is running. That is done whole, even if the component is disabled. */
  isEntering: boolean = true;
  readonly turn: number;
  readonly spawned: SpawnProgress[] = [];
  private readonly entryAlarms: EntryAlarm[] = [];

  constructor(
    private readonly machine: StateOwner,
    parent: LiveScope,
    private readonly resumption: Resumption | undefined,
  ) {
    super(machine.binding, false, parent);
    this.turn = resumption?.turn || (this.world?.timers.takeTurn() ?? 0);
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
    const [isAsSaved, fired] = [saved?.ms === ms, saved?.fired ?? 0];
    const timesDue = Math.floor((resumption.time + ROUNDING) / ms);
    // An `every` that is overdue since the game has made it shorter fires just once.
    if (repeats) alarm.timesFired = isAsSaved ? fired : timesDue - Number(fired < timesDue);
    const left = (alarm.timesFired + 1) * ms - resumption.time;
    alarm.left = Math.min(ms, Math.max(left, isAsSaved || repeats ? -MOST_OVERDUE : 0));
    alarm.isDone = saved?.done ?? false;
    alarm.turn = saved?.turn ?? 0;
  }

  spawnOnce(prefab: string, spawn: () => object): object {
    const { resumption, world } = this;
    const index = resumption?.spawned.findIndex((saved) => saved.prefab === prefab) ?? -1;
    const id = index < 0 ? undefined : resumption?.spawned.splice(index, 1)[0].entity;
    const known = id === undefined ? undefined : world?.entityList.byId(id);
    const entity = known?.prefab?.key === prefab ? known.target : spawn();
    this.spawned.push({ prefab, entity: world?.recordOf(entity)?.id });
    return entity;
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
