// Compares the built package's public API with the reports in api/. With --update it rewrites them instead.
const { existsSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const path = require('node:path');
const { Extractor, ExtractorConfig } = require('@microsoft/api-extractor');
const { exports: entries } = require('../package.json');
const { compilerOptions } = require('../tsconfig.json');

const root = path.join(__dirname, '..');
const fresh = path.join(root, 'build/api-report');
const read = (...parts) => readFileSync(path.join(...parts), 'utf8').replaceAll('\r\n', '\n');

function reportOn(name, types) {
  const silent = { default: { logLevel: 'none' } };
  const configObject = {
    projectFolder: root,
    mainEntryPointFilePath: path.join(root, types),
    compiler: { overrideTsconfig: { compilerOptions: { ...compilerOptions, types: ['phaser'] }, files: [types] } },
    // The types that a signature mentions are part of the API, exported or not.
    apiReport: {
      enabled: true,
      reportFileName: name,
      reportFolder: fresh,
      reportTempFolder: fresh,
      includeForgottenExports: true,
    },
    messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
  };
  const config = ExtractorConfig.prepare({ configObject, packageJsonFullPath: path.join(root, 'package.json') });
  const messageCallback = (message) => (message.handled = message.category === 'console');
  if (!Extractor.invoke(config, { localBuild: true, messageCallback }).succeeded)
    throw new Error(`${types} has errors.`);
  return [`${name}.api.md`, read(fresh, `${name}.api.md`)];
}

mkdirSync(fresh, { recursive: true });
const reports = Object.entries(entries)
  .filter(([, entry]) => entry.import?.default)
  .map(([subpath, entry]) => reportOn(subpath.slice(2).replace('/', '-') || 'main', entry.import.types));
// API Extractor passes over what the package declares in Phaser's namespace, and over the list of entries.
reports.push(['phaser-additions.txt', read(root, 'dist/esm/plugin/typings.d.ts')]);
reports.push(['entries.txt', `${Object.keys(entries).join('\n')}\n`]);

for (const [name, text] of reports) {
  const file = path.join(root, 'api', name);
  if (process.argv.includes('--update')) writeFileSync(file, text);
  else if (!existsSync(file) || read(file) !== text) {
    console.error(`The public API differs from api/${name}. Run "npm run api -- --update", and review the diff.`);
    process.exitCode = 1;
  }
}
