// Whether an edit has reached the code that sets an object up. A swap runs that code again in any case, and takes back
// what it does to the object unless the edit concerns it.
import type { Binding } from '../core/internal.js';
import { type Fields, isAlike, isObjectLike } from '../core/support/values.js';
import { contentsOf, isClass, labelOf, withContents } from './file-values.js';

/** Some methods with all that they mention, and all that this mentions in turn. */
interface Reach {
  readonly text: string;
  readonly words: ReadonlySet<string>;
}

const WORDS = /[\p{ID_Continue}$]+/gu;
const MEMBERS = /(?<=\b(?:this|super)\.#?)[\p{ID_Continue}$]+/gu;

/** For each class, the text of each constant, function and import of its file. */
const glossaries = new WeakMap<object, ReadonlyMap<string, string>>();
/** These are kept by lineage, which a swap replaces whenever a class in it changes. */
const reaches = new WeakMap<object, Map<string, Reach>>();

function textOf(value: unknown): string {
  const isCode = (one: unknown): boolean => typeof one === 'function' && !isClass(one) && !labelOf(one);
  const leaves = [...withContents([value])].flatMap((one) => contentsOf(one) ?? (one === value ? [one] : []));
  return leaves.map((one) => (isCode(one) || !isObjectLike(one) ? String(one) : '')).join();
}

/** Call when a file has run, with its parts and the values of the names at its top level. */
export function noteSurroundings(parts: Iterable<object>, values: Fields): void {
  const glossary = new Map(Object.entries(values).map(([name, value]) => [name, textOf(value)]));
  for (const part of parts) glossaries.set(part, glossary);
}

/** The text of a method, a getter or a class field's initialiser, in each class of the component that has one. */
function memberTexts({ component, type }: Binding, name: string): string[] {
  const classes = type.lineage.slice(0, -1).map(({ cls }) => cls);
  const initialiser = new RegExp(`^\\s*#?${name.replace(/\W/g, '\\$&')}\\s*=.*`, 'm');
  const methods = [component, ...classes.map(({ prototype }) => prototype as object)]
    .map((holder) => Object.getOwnPropertyDescriptor(holder, name))
    .map((field): unknown => field?.get ?? field?.value)
    .filter((method) => typeof method === 'function' && !isClass(method));
  return [...methods.map(String), ...classes.flatMap((cls) => initialiser.exec(String(cls)) ?? [])];
}

function findReach(binding: Binding, methods: readonly string[]): Reach {
  const texts = new Set(methods.flatMap((name) => memberTexts(binding, name)));
  const words = new Set<string>();
  for (const text of texts) {
    for (const name of text.match(MEMBERS) ?? []) for (const more of memberTexts(binding, name)) texts.add(more);
    for (const word of text.match(WORDS) ?? []) {
      if (words.has(word)) continue;
      words.add(word);
      for (const { cls } of binding.type.lineage) {
        const meaning = glossaries.get(cls)?.get(word);
        if (meaning) texts.add(`${word} = ${meaning}`);
      }
    }
  }
  return { words, text: [...texts].join('\n') };
}

function reachOf(binding: Binding, methods: readonly string[]): Reach {
  const { lineage } = binding.type;
  const known = reaches.get(lineage) ?? new Map<string, Reach>();
  const reach = known.get(methods.join()) ?? findReach(binding, methods);
  reaches.set(lineage, known.set(methods.join(), reach));
  return reach;
}

/** Some of a component's methods as they are now, with the props that they get. */
export class SetUpCode {
  private readonly reach: Reach;

  constructor(
    binding: Binding,
    methods: readonly string[],
    private readonly props: Fields,
  ) {
    this.reach = reachOf(binding, methods);
  }

  differsFrom({ reach, props }: SetUpCode): boolean {
    const isChanged = (key: string): boolean => reach.words.has(key) && !isAlike(props[key], this.props[key]);
    return reach.text !== this.reach.text || Object.keys(this.props).some(isChanged);
  }
}
