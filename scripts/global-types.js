const ts = require('typescript');

/**
 * The text of `phaser-entities/global`, which declares the global that src/script-tag.ts defines. It belongs beside
 * `entry`, the main entry's declarations. It is generated since a namespace cannot `export *`, and must list each name.
 */
exports.globalTypes = function (entry) {
  const program = ts.createProgram([entry], { types: [], noLib: true });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)));
  const names = exported.map(({ name }) => name).join(', ');
  return `import { ${names} } from './index.js';

declare global {
  /** The plugin class, with each export of \`phaser-entities\` as a static. \`phaser-entities.min.js\` defines it. */
  class PhaserEntities extends EntitiesPlugin {}
  namespace PhaserEntities {
    export { ${names} };
  }
}
`;
};
