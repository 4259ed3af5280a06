import type { Fields } from '../core/support/values.js';
import { isAlike } from '../core/support/values.js';
import { getData, replaceData } from '../objects/data.js';
import { restoreState, type SavedState, saveSection, type Section } from '../objects/saved-state.js';

/** What stays of all that hooks and a state's method do to an object when they run again. Each has the one before. */
export enum Shows {
  Nothing,
  Look,
  LookAndVelocity,
}

const PLACE = ['x', 'y', 'rotation'];
const VELOCITY = ['velocityX', 'velocityY', 'angularVelocity'];

function stateOf(target: object): SavedState {
  const read = (section: Section): Fields => Object.fromEntries(saveSection(target, section));
  return { object: read('object'), body: read('body') };
}

/** What a save would hold of an entity's object, to be put back after hooks that have run before are run again. */
export class ObjectBackup {
  readonly data: Fields;
  private readonly state: SavedState;
  private readonly hadBody: boolean;

  constructor(private readonly target: Fields) {
    this.state = stateOf(target);
    this.data = { ...getData(target) };
    this.hadBody = Boolean(target.body);
  }

  /** The object's place and its data are put back in any case. */
  restore(shows: Shows): void {
    const { target, state } = this;
    const present = stateOf(target);
    const wanted = (section: Section): Fields => {
      if (section === 'body' && !this.hadBody) return present.body;
      if (shows === Shows.Nothing) return state[section];
      const kept = section === 'object' ? PLACE : shows === Shows.Look ? VELOCITY : [];
      const from = (fields: Fields, isKept: boolean): [string, unknown][] =>
        Object.entries(fields).filter(([key]) => kept.includes(key) === isKept);
      return Object.fromEntries([...from(present[section], false), ...from(state[section], true)]);
    };
    const next = { object: wanted('object'), body: wanted('body') };
    if (!isAlike(next, present)) restoreState(target, next);
    const owed: (() => void)[] = [];
    replaceData(target, this.data, owed, () => true);
    for (const call of owed) call();
  }
}
