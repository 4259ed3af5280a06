import { EntitiesError } from '../core/support/errors.js';

/** Says that two things are no versions of each other. Only a reload of the page can make such a change. */
export class Mismatch extends EntitiesError {
  constructor(message: string) {
    super('invalid-argument', message);
  }
}
