import { instrument, RUNTIME } from './instrument.js';

interface Parser {
  readonly hooks: { readonly program: { tap(name: string, listener: (program: unknown) => boolean): void } };
  parse(code: string, state: object): unknown;
}

/** The part of webpack's loader context that is used here. */
interface Context {
  readonly hot?: boolean;
  readonly context: string;
  readonly resourcePath: string;
  readonly rootContext: string;
  readonly _compiler: { webpack: { javascript: { JavascriptParser: new (sourceType: 'module') => Parser } } };
  getResolve(options: object): (folder: string, request: string) => Promise<string>;
  async(): (error: unknown, code?: string, map?: unknown) => void;
}

/** Has webpack's parser give the syntax tree, and stop before it walks that. */
function parseWith(parser: Parser, code: string): unknown {
  let tree: unknown;
  parser.hooks.program.tap('phaser-entities', (program) => ((tree = program), true));
  parser.parse(code, {});
  return tree;
}

export default function loader(this: Context, code: string, map: unknown): void {
  const done = this.async();
  if (!this.hot) return done(null, code, map);
  const resolve = this.getResolve({ dependencyType: 'esm' });
  instrument(code, {
    file: this.resourcePath,
    root: this.rootContext,
    bundler: 'webpack',
    findRuntime: () => resolve(this.context, RUNTIME).catch(() => undefined),
    parse: (text) => parseWith(new this._compiler.webpack.javascript.JavascriptParser('module'), text),
  }).then((changed) => done(null, changed ?? code, map), done);
}
