/** The text of each file in components/, which webpack.config.js reads at build time. */
declare const BASICS_SOURCES: string[];

const TOKEN =
  /(?<comment>\/\*.*?\*\/|\/\/.*)|(?<text>'.*?'|`.*?`)|\b(?<keyword>export|class|extends|override|const|this|void|number|true)\b|\b(?<number>\d[\w.]*)|\b(?<name>[A-Z]\w*)/g;

/** The file that defines a component, without its imports. */
export function sourceOf(name: string): string {
  const source = BASICS_SOURCES.find((text) => text.includes(`.define('${name}'`));
  if (source === undefined) throw new Error(`No file in demo/basics/components defines "${name}".`);
  return source.replace(/^import .*/gm, '').trim();
}

/** Puts code into an element, as coloured text. */
export function showCode(target: HTMLElement, code: string): void {
  const parts: (string | HTMLElement)[] = [];
  let end = 0;
  for (const { 0: token, index, groups = {} } of code.matchAll(TOKEN)) {
    const span = document.createElement('span');
    span.className = Object.keys(groups).find((kind) => groups[kind]) ?? '';
    span.textContent = token;
    parts.push(code.slice(end, index), span);
    end = index + token.length;
  }
  target.replaceChildren(...parts, code.slice(end));
}
