/**
 * Hot swap for Vite.
 *
 * @module phaser-entities/vite
 */
import { instrument, RUNTIME, SCRIPTS } from './instrument.js';

/** The part of Vite's resolved config that is used here. */
interface Config {
  readonly root: string;
  readonly server: { readonly hmr?: unknown };
  readonly optimizeDeps: { include?: string[]; readonly exclude?: readonly string[] };
  readonly environments?: { readonly client?: Pick<Config, 'optimizeDeps'> };
  createResolver(): (id: string, importer: string) => Promise<string | undefined>;
}

/**
 * Makes the plugin with which saving a file of components, signals or prefabs changes the running game. It does nothing
 * in a build or in a test.
 *
 * @example
 * export default { plugins: [hotSwap()] };
 */
export function hotSwap(): { name: string } {
  let config: Config;
  let resolve: ReturnType<Config['createResolver']>;
  const plugin = {
    name: 'phaser-entities',
    enforce: 'post',
    apply: (_: unknown, { command, mode }: Record<string, string>): boolean => command === 'serve' && mode !== 'test',

    // Vite bundles packages ahead, and would reload the page on finding an import that its scan of the source missed.
    async configResolved(resolved: Config): Promise<void> {
      config = resolved;
      resolve = config.createResolver();
      const isInstalled = (await resolve(RUNTIME, `${config.root}/index.html`))?.includes('/node_modules/');
      if (!isInstalled || config.optimizeDeps.exclude?.includes('phaser-entities')) return;
      const { optimizeDeps } = config.environments?.client ?? config;
      optimizeDeps.include = [...(optimizeDeps.include ?? []), RUNTIME];
    },

    // An editor may empty a file before it writes it, and Vite's watcher then reports only the first step. This waits.
    async handleHotUpdate({ file, read }: { file: string; read(): unknown }): Promise<void> {
      if (SCRIPTS.test(file)) await read();
    },

    async transform(
      this: { parse(code: string): unknown },
      code: string,
      file: string,
      options?: { ssr?: boolean },
    ): Promise<object | null> {
      if (options?.ssr || config.server.hmr === false || !SCRIPTS.test(file) || file.startsWith('\0')) return null;
      const findRuntime = (): Promise<string | undefined> => resolve(RUNTIME, file);
      const parse = (text: string): unknown => this.parse(text);
      const changed = await instrument(code, { file, root: config.root, bundler: 'vite', findRuntime, parse });
      return changed ? { code: changed, map: null } : null;
    },
  };
  return plugin;
}
