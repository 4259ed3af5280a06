// Builds build/site: the README as its home page, the manual, the API reference and the demo.
// `--base /folder/` is for a site that is not at the root of its host.
const { spawnSync } = require('node:child_process');
const { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const { values } = parseArgs({ options: { base: { type: 'string', default: '/' } } });
if (!/^\/([^/]+\/)*$/.test(values.base))
  throw new Error(`--base must begin and end with a slash, as in /games/, but it is "${values.base}".`);

process.chdir(path.join(__dirname, '..'));

/** Runs a tool, and stops here if it fails. It has printed the reason by then. */
function run(tool, ...args) {
  const { status } = spawnSync(process.execPath, [path.join('node_modules', tool), ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(1);
}

// VitePress takes its pages from one folder. They keep their places in it, so that their links hold.
const PAGES = 'build/site-pages';
rmSync(PAGES, { recursive: true, force: true });
mkdirSync(`${PAGES}/public`, { recursive: true });
cpSync('README.md', `${PAGES}/index.md`);
cpSync('docs', `${PAGES}/docs`, { recursive: true });
cpSync('site/icon.svg', `${PAGES}/public/icon.svg`);
writeFileSync(`${PAGES}/LICENSE.md`, `# ${readFileSync('LICENSE', 'utf8')}`);

run('typedoc/bin/typedoc');
run('vitepress/bin/vitepress.js', 'build', 'site', '--base', values.base);
run('webpack-cli/bin/cli.js', '--config-name', 'demo', '--mode', 'production', '--output-path', 'build/site/demo');
