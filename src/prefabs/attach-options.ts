import type { Attachment, ChildLink, Follow } from '../core/internal.js';
import { expectArgument, fail, show } from '../core/support/errors.js';
import { checkOptions, matchName, suggest } from '../core/support/spelling.js';
import type { Fields } from '../core/support/values.js';
import { read } from '../files/value-reader.js';

/** The options of `attach`. */
export interface AttachOptions extends Partial<ChildLink> {
  /** `'position'`, the default, moves it with the parent. `'all'` also turns, scales and mirrors it. `'none'` only links. */
  follow?: 'position' | 'all' | 'none';
  /** Whether it ends, sleeps and travels with the parent. The default is `true`. */
  owned?: boolean;
}

export const LINK_KEYS = ['x', 'y', 'angle', 'scale'] as const;
export const ATTACH_OPTIONS: readonly string[] = [...LINK_KEYS, 'follow', 'owned'];
const FOLLOWS: readonly Follow[] = ['position', 'all', 'none'];

function refuseFollow(follow: unknown): never {
  return fail('invalid-argument', `"follow" cannot be ${show(follow)}. ${suggest(String(follow), FOLLOWS)}`);
}

export function checkAttachOptions(call: string, options: unknown): AttachOptions {
  checkOptions(call, options, ATTACH_OPTIONS);
  const given = options as AttachOptions;
  const { follow = 'position', owned = true } = given;
  for (const key of LINK_KEYS)
    expectArgument(
      given[key] === undefined || Number.isFinite(given[key]),
      `${call} needs a number for ${key}`,
      given[key],
    );
  expectArgument(typeof owned === 'boolean', `${call} needs true or false for owned`, owned);
  return FOLLOWS.includes(follow) ? given : refuseFollow(follow);
}

/** Reads the options that a file has, and leaves out the others. */
export function readAttachOptions(fields: Fields): AttachOptions {
  const { follow, owned } = fields;
  const options: AttachOptions = {};
  for (const key of LINK_KEYS) if (fields[key] !== undefined) options[key] = read('number', fields[key], `"${key}"`);
  if (owned !== undefined) options.owned = read('boolean', owned, '"owned"');
  if (follow !== undefined)
    options.follow = (matchName(read('string', follow, '"follow"'), FOLLOWS) as Follow) ?? refuseFollow(follow);
  return options;
}

/** Fills in the defaults. */
export function attachmentOf(options: AttachOptions, key?: string): Attachment {
  const { x = 0, y = 0, angle = 0, scale = 1, follow = 'position', owned = true } = options;
  return { link: { x, y, angle, scale }, follow, owned, key };
}
