import type { Fields } from '../core/support/values.js';
import { contentsOf, InitialValue, withContents } from './file-values.js';

/** The objects that a file exports. Other files hold those of its first run, so its later runs must use them too. */
export class SharedExports {
  private readonly kept = new Map<string, InitialValue>();

  /** Takes the values that a run has given its variables, and returns those that it is to go on with. */
  share(values: Fields, exports: Fields): Fields {
    const exported = withContents(Object.values(exports));
    const shared = { ...values };
    for (const [name, value] of Object.entries(values)) {
      if (!exported.has(value) || !contentsOf(value)) continue;
      const first = this.kept.get(name);
      if (first?.isSameAs(value)) shared[name] = first.value;
      else this.kept.set(name, new InitialValue(value));
    }
    return shared;
  }
}
