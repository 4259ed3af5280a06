// What the plugins need to know of a source file, read from the syntax tree that the bundler's own parser gives.

/** A node of an ESTree. */
export interface Node {
  readonly type: string;
  readonly [key: string]: unknown;
}

export interface Outline {
  /** The classes and variables that it declares at its top level. */
  readonly names: readonly string[];
  /** Its functions, and what it imports from the project. */
  readonly others: readonly string[];
  /** The declarations of variables that its exports may hold: their names, and where each begins in the code. */
  readonly exported: readonly { readonly names: readonly string[]; readonly start: number }[];
  /** An exported variable that one of its functions assigns to. */
  readonly changedExport: string | undefined;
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

const withoutExport = (statement: Node): Node => (isNode(statement.declaration) ? statement.declaration : statement);

function declaredBy(node: Node): string[] {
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

/** Whether this is `import.meta.hot`, `import.meta.webpackHot` or `module.hot`. */
function isHotAPI({ type, object, property }: Node): boolean {
  if (type !== 'MemberExpression' || !['hot', 'webpackHot'].includes(namesIn(property)[0])) return false;
  return (object as Node).type === 'MetaProperty' || (object as Node).name === 'module';
}

function exportedVariables(program: Node, nodes: readonly Node[]): Pick<Outline, 'exported' | 'changedExport'> {
  const body = program.body as Node[];
  const exports = body.filter(({ type }) => type.startsWith('Export'));
  const mentioned = new Set(exports.flatMap((node) => nodesOf(node, true)).map(({ name }) => name));
  const exported = body
    .map(withoutExport)
    .filter((node) => node.type === 'VariableDeclaration' && declaredBy(node).some((name) => mentioned.has(name)));

  const named = exports.flatMap((node) => [
    ...declaredBy(withoutExport(node)),
    ...((node.specifiers ?? []) as Node[]).flatMap(({ local }) => namesIn(local)),
  ]);
  const topLevel = new Set(nodesOf(program, true));
  const assigned = nodes
    .filter((node) => ['AssignmentExpression', 'UpdateExpression'].includes(node.type) && !topLevel.has(node))
    .map(({ left, argument }) => ((left ?? argument) as Node).name);
  const variables = exported.filter(({ kind }) => kind !== 'const').flatMap(declaredBy);
  return {
    exported: exported.map((node) => ({ names: declaredBy(node), start: node.start as number })),
    changedExport: variables.find((name) => named.includes(name) && assigned.includes(name)),
  };
}

/**
 * Returns nothing for a file that is no ES module, or shows no sign of a component, a signal, a prefab or a game. A file
 * that deals with hot updates itself, or whose framework does, is left to that.
 */
export function outlineOf(program: Node): Outline | undefined {
  const body = program.body as Node[];
  const origins = originsOf(body);
  const hasExports = body.some(({ type }) => type.startsWith('Export'));
  const nodes = nodesOf(program, false);
  if ((!hasExports && origins.size === 0) || nodes.some(isHotAPI)) return undefined;
  const originOf = ([first]: readonly string[]): Origin | undefined =>
    origins.get(first) ?? (first === 'Phaser' ? 'phaser' : undefined);
  const chainsOf = (among: readonly Node[], type: string): string[][] =>
    among.filter((node) => node.type === type).map(namesIn);

  // Functions are searched too, for the likes of `KINDS.map((key) => prefab(key, spec))`.
  const calls = chainsOf(nodes, 'CallExpression');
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
  const declarations = body.map(withoutExport);
  return {
    names: [...new Set(declarations.flatMap(declaredBy))],
    others: [
      ...declarations.filter(({ type }) => type === 'FunctionDeclaration').flatMap(({ id }) => namesIn(id)),
      ...[...origins.keys()].filter((name) => origins.get(name) === 'project'),
    ],
    ...exportedVariables(program, nodes),
    startsGame: makesGame || (!hasExports && !registers),
    registers,
  };
}
