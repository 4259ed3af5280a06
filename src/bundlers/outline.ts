// What the plugins need to know of a source file, read from the syntax tree that the bundler's own parser gives.

/** A node of an ESTree. */
export interface Node {
  readonly type: string;
  readonly [key: string]: unknown;
}

export interface Outline {
  /** The classes and variables that it declares at its top level. */
  readonly names: readonly string[];
  /** Whether running it again would make a second game. */
  readonly startsGame: boolean;
  /** Whether it uses the shared tables as it runs, perhaps for prefabs that it gives no name. */
  readonly registers: boolean;
}

type Origin = 'library' | 'phaser' | 'package' | 'project';

const PACKAGES = new Map<string, Origin>([
  ['phaser-entities', 'library'],
  ['phaser-entities/core', 'library'],
  ['phaser', 'phaser'],
]);
/** The methods of component classes and prefabs. */
const MAKERS = ['define', 'with', 'variant'];
/** The bodies of these do not run with the file. */
const DEFERRED = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression', 'ClassBody'];

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

/** A tree's nodes, parents first. With `isTopLevel`, only those that run when the file does. */
function nodesOf(root: Node, isTopLevel: boolean): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    if (isTopLevel && DEFERRED.includes(node.type)) continue;
    // webpack's nodes have their children as getters on the prototype.
    for (const key in node) for (const value of [node[key]].flat()) if (isNode(value)) nodes.push(value);
  }
  return nodes;
}

/** The names of a chain such as `Phaser.GameObjects.Sprite` or `Timed.define('Shield')`, from left to right. */
function namesIn(node: unknown): string[] {
  if (!isNode(node)) return [];
  if (node.type === 'Identifier') return [node.name as string];
  return node.type === 'MemberExpression' ? [...namesIn(node.object), ...namesIn(node.property)] : namesIn(node.callee);
}

function declaredBy(statement: Node): string[] {
  const node = isNode(statement.declaration) ? statement.declaration : statement;
  if (node.type === 'ClassDeclaration') return namesIn(node.id);
  return node.type === 'VariableDeclaration' ? (node.declarations as Node[]).flatMap(({ id }) => namesIn(id)) : [];
}

/** Where each imported name comes from. */
function originsOf(body: readonly Node[]): Map<string, Origin> {
  const origins = new Map<string, Origin>();
  for (const { type, specifiers, source } of body) {
    if (type !== 'ImportDeclaration') continue;
    const from = (source as Node).value as string;
    // An alias such as `@/foes` or `~/foes` is no package.
    const origin = PACKAGES.get(from) ?? (/^@?[\w-]/.test(from) ? 'package' : 'project');
    for (const { local } of specifiers as Node[]) origins.set(namesIn(local)[0], origin);
  }
  return origins;
}

/** Returns nothing for a file that is no ES module, or shows no sign of a component, a signal, a prefab or a game. */
export function outlineOf(program: Node): Outline | undefined {
  const body = program.body as Node[];
  const origins = originsOf(body);
  const hasExports = body.some(({ type }) => type.startsWith('Export'));
  if (!hasExports && origins.size === 0) return undefined;
  const originOf = ([first]: readonly string[]): Origin | undefined =>
    origins.get(first) ?? (first === 'Phaser' ? 'phaser' : undefined);
  const chainsOf = (nodes: readonly Node[], type: string): string[][] =>
    nodes.filter((node) => node.type === type).map(namesIn);

  // Functions are searched too, for the likes of `KINDS.map((key) => prefab(key, spec))`.
  const calls = chainsOf(nodesOf(program, false), 'CallExpression');
  const topLevel = nodesOf(program, true);
  const makesParts = calls.some(
    (names) => originOf(names) === 'library' || (originOf(names) === 'project' && MAKERS.includes(names[1])),
  );
  const hasSubclass = topLevel.some(({ superClass }) => (originOf(namesIn(superClass)) ?? 'package') !== 'package');
  const makesGame = chainsOf(topLevel, 'NewExpression').some(
    (names) => originOf(names) === 'phaser' && names.at(-1) === 'Game',
  );
  if (!makesParts && !hasSubclass && !makesGame) return undefined;
  // A file that neither exports nor registers what it makes must be using that itself, as an entry file does.
  const registers = chainsOf(topLevel, 'CallExpression').some(([first]) => first === 'Registry' || first === 'Prefabs');
  return {
    names: [...new Set(body.flatMap(declaredBy))],
    startsGame: makesGame || (!hasExports && !registers),
    registers,
  };
}
