import { recordOf } from '../core/internal.js';
import { Phaser } from '../phaser.js';
import { listenersOf } from './listeners.js';
import { hasMembers, isDrawn, membersOf } from './place.js';
import { classEntryOf } from './table/table.js';

/**
 * Whether destroying an entity's object runs code of the game's: a `destroy` of its own, a listener, or the same
 * for something inside it. `isOwnCase` picks the members that are judged by themselves.
 */
export function hasDestroyCode(object: object, isOwnCase: (member: object) => boolean): boolean {
  if (!isDrawn(object)) return 'destroy' in object;
  const { Container, Group } = Phaser.GameObjects;
  const listeners = listenersOf(object, 'destroy').filter(
    ({ context }) => !(context instanceof Group || context instanceof Container || context === object.data),
  );
  // An entity has one listener that is the library's own.
  if (classEntryOf(object).overridesDestroy || listeners.length > 1 - Number(!recordOf(object)?.world)) return true;
  const members = hasMembers(object) ? membersOf(object).filter((member) => !isOwnCase(member)) : [];
  return members.some((member) => recordOf(member)?.world !== undefined || hasDestroyCode(member, isOwnCase));
}
