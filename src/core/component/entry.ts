import { type Binding, findBinding } from '../entity/binding.js';
import { keepUnwrapped } from '../support/proxies.js';
import type { Fields } from '../support/values.js';
import { type Key, toKey } from './component-type.js';

/** What `X.with(props)` returns. Prefab JSON makes them with a name. */
export class ConfiguredEntry {
  constructor(
    private readonly given: Key,
    readonly props: Fields | undefined,
    readonly instance?: Binding,
  ) {}

  get key(): Key {
    return typeof this.given === 'string' ? this.given : this.given.current;
  }
}
keepUnwrapped(ConfiguredEntry, 'Configured');

/** Any entry of a list of components, in the one form. */
export function readEntry(entry: unknown): ConfiguredEntry {
  if (entry instanceof ConfiguredEntry) return entry;
  const instance = typeof entry === 'object' ? findBinding(entry) : undefined;
  return new ConfiguredEntry(instance?.type ?? toKey(entry), undefined, instance);
}
