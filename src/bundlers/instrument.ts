import { type Node, outlineOf } from './outline.js';

/** The module that the added code imports. */
export const RUNTIME = 'phaser-entities/hot';
export const SCRIPTS = /\.[cm]?[jt]sx?$/;

/** Most files have none of these words, and need not be parsed. */
const CLUES = /\bextends\b|phaser|\.(define|with|variant)\(/i;

const folderOf = (file: string): string => file.replace(/\/[^/]*$/, '');

export interface SourceFile {
  readonly file: string;
  /** The project's folder, from which messages name the file. */
  readonly root: string;
  readonly bundler: 'vite' | 'webpack';
  /** Where `RUNTIME` is, seen from this file. */
  findRuntime(): Promise<string | undefined>;
  parse(code: string): unknown;
}

/**
 * Makes a compiled file tell `phaser-entities/hot` what it has made, each time that it runs. Returns nothing for a file
 * that is to stay as it is. No line of the code moves, so its source map holds.
 */
export async function instrument(code: string, source: SourceFile): Promise<string | undefined> {
  const [file, root] = [source.file, source.root].map((path) => path.replaceAll('\\', '/'));
  if (file.includes('/node_modules/') || !CLUES.test(code)) return undefined;
  const outline = parse(code, source);
  const runtime = outline && (await source.findRuntime())?.replaceAll('\\', '/');
  // The library's own files are outside node_modules where it is linked.
  if (!outline || !runtime || file.startsWith(`${folderOf(folderOf(runtime))}/`)) return undefined;

  const isWebpack = source.bundler === 'webpack';
  const path = JSON.stringify(file.startsWith(`${root}/`) ? file.slice(root.length + 1) : file);
  const { names, others, exported, ...facts } = outline;
  const options = JSON.stringify({ isWebpack, ...facts });
  // Vite looks for the call of `accept` in the text.
  const [hot, accept] = isWebpack ? ['import.meta.webpackHot', ''] : ['import.meta.hot', 'import.meta.hot.accept();'];
  // A later run goes on with the exported objects of the first, so their variables must be able to change.
  const body = exported.reduce(
    (text, { start }) => text.slice(0, start) + text.slice(start).replace(/^const\b/, 'let  '),
    code,
  );
  const getters = others.map((name) => `get ${name}() { return ${name}; }`);
  const shared = exported.flatMap((declaration) => declaration.names);
  return [
    `${accept}const __endHotFile = __hotFile(${path}, ${hot}, ${options});${body}`,
    `import { hotFile as __hotFile } from '${RUNTIME}';`,
    `import * as __hotExports from ${JSON.stringify(`.${file.slice(folderOf(file).length)}`)};`,
    `({ ${shared.join(', ')} } = __endHotFile({ ${names.join(', ')} }, { ${getters.join(', ')} }, __hotExports));\n`,
  ].join('\n');
}

/** The bundler reports a syntax error itself, and better. */
function parse(code: string, source: SourceFile): ReturnType<typeof outlineOf> {
  let program: Node;
  try {
    program = source.parse(code) as Node;
  } catch {
    return undefined;
  }
  return outlineOf(program);
}
