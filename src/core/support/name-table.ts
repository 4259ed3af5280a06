import { fail, show } from './errors.js';
import { keepUnwrapped } from './proxies.js';
import { suggest } from './spelling.js';

/** Things by name. A scene's table is looked in first, then the shared one behind it. */
export abstract class NameTable<T> {
  /** This is set while an edited file runs again. It says whether `given` is a new version of what has the name. */
  static isNewVersion: ((held: unknown, given: unknown) => boolean) | undefined;
  private readonly own = new Map<string, T>();

  constructor(
    private readonly noun: 'component' | 'prefab',
    private readonly shared?: NameTable<T>,
  ) {}

  exists(name: string): boolean {
    return this.get(name) !== undefined;
  }

  get(name: string): T | undefined {
    return this.getOwn(name) ?? this.shared?.get(name);
  }

  names(): string[] {
    return [...new Set([...this.own.keys(), ...(this.shared?.names() ?? [])])];
  }

  remove(name: string): void {
    if (this.own.delete(name)) return;
    const mend = this.exists(name) ? 'It is shared; remove it there.' : suggest(String(name), [...this.own.keys()]);
    fail(`unknown-${this.noun}`, `There is no ${this.noun} ${show(name)} here to remove. ${mend}`);
  }

  clear(): void {
    this.own.clear();
  }

  /** What stands for a value that a hot swap may have replaced. */
  protected abstract currentOf(value: T): T;

  protected getOwn(name: string): T | undefined {
    const value = this.own.get(name);
    return value && this.currentOf(value);
  }

  protected checkFree(name: string, value: T): void {
    const held = this.getOwn(name);
    if (!held || held === this.currentOf(value) || NameTable.isNewVersion?.(held, value)) return;
    const mend =
      "Remove that or use another name. One that is made anew on each restart belongs in the scene's own table, under this.entities.";
    fail('name-taken', `Another ${this.noun} is registered as "${name}". ${mend}`);
  }

  protected set(name: string, value: T): void {
    this.checkFree(name, value);
    if (!this.own.has(name)) this.own.set(name, value);
  }
}
keepUnwrapped(NameTable, 'NameTable');
