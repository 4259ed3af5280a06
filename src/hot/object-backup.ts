import type { Fields } from '../core/support/values.js';
import { isAlike } from '../core/support/values.js';
import { getData, replaceData } from '../objects/data.js';
import { restoreState, type SavedState, saveSection, type Section } from '../objects/saved-state.js';

/** What is put back even after an edit to the code that sets the object up: where it is, and how it moves. */
const MOTION: Record<Section, readonly string[]> = {
  object: ['x', 'y', 'rotation'],
  body: ['velocityX', 'velocityY', 'angularVelocity'],
};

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

  /** With `keepsLook`, all but the motion and the data stay as the hooks have left them. */
  restore(keepsLook: boolean): void {
    const { target, state } = this;
    const present = stateOf(target);
    const wanted = (section: Section): Fields => {
      if (section === 'body' && !this.hadBody) return present.body;
      if (!keepsLook) return state[section];
      const from = (fields: Fields, isMotion: boolean): [string, unknown][] =>
        Object.entries(fields).filter(([key]) => MOTION[section].includes(key) === isMotion);
      return Object.fromEntries([...from(present[section], false), ...from(state[section], true)]);
    };
    const next = { object: wanted('object'), body: wanted('body') };
    if (!isAlike(next, present)) restoreState(target, next);
    const owed: (() => void)[] = [];
    replaceData(target, this.data, owed, () => true);
    for (const call of owed) call();
  }
}
