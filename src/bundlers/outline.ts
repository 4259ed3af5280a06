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
}

const LIBRARY = /^phaser-entities($|\/core$)/;
const PHASER = /^phaser$/;
/** An alias such as `@/foes` or `~/foes` is no package. */
const PACKAGE = /^@?[\w-]/;
/** The bodies of these do not run with the file. */
const DEFERRED = ['FunctionDeclaration', 'FunctionExpression', 'ArrowFunctionExpression', 'ClassBody'];

const isNode = (value: unknown): value is Node => typeof (value as Node | null)?.type === 'string';

/** A tree's nodes, parents first. With `isTopLevel`, only those that run when the file does. */
function nodesOf(root: Node, isTopLevel: boolean): Node[] {
  const nodes = [root];
  for (const node of nodes) {
    if (isTopLevel && DEFERRED.includes(node.type)) continue;
    for (const value of Object.values(node).flat()) if (isNode(value)) nodes.push(value);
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

/** The module that each imported name comes from. */
function importsOf(body: readonly Node[]): Map<string, string> {
  const pairs = body
    .filter(({ type }) => type === 'ImportDeclaration')
    .flatMap(({ specifiers, source }) =>
      (specifiers as Node[]).map(({ local }) => [namesIn(local)[0], (source as Node).value as string] as const),
    );
  return new Map(pairs);
}

/** Returns nothing for a file that is no ES module, or that cannot hold a component, a signal, a prefab or a scene. */
export function outlineOf(program: Node): Outline | undefined {
  const body = program.body as Node[];
  const hasExports = body.some(({ type }) => type.startsWith('Export'));
  if (!hasExports && !body.some(({ type }) => type === 'ImportDeclaration')) return undefined;
  const imports = importsOf(body);
  const isFrom = (pattern: RegExp, name: string): boolean => pattern.test(imports.get(name) ?? '');
  const isForeign = (name: string): boolean => isFrom(PACKAGE, name) && !isFrom(LIBRARY, name) && !isFrom(PHASER, name);
  const topLevel = nodesOf(program, true);
  const chainsOf = (nodes: readonly Node[], type: string): string[][] =>
    nodes.filter((node) => node.type === type).map(namesIn);

  // A prefab may be made in a callback that runs with the file, as in `KINDS.map((key) => prefab(key, spec))`.
  const statements = body.filter((node) => ((node.declaration as Node | null) ?? node).type !== 'FunctionDeclaration');
  const calls = statements.flatMap((node) => chainsOf(nodesOf(node, false), 'CallExpression'));
  const registers = calls.some(([first]) => ['Registry', 'Prefabs'].includes(first) && isFrom(LIBRARY, first));
  const makesParts =
    chainsOf(topLevel, 'CallExpression').some(([first]) => isFrom(LIBRARY, first)) ||
    calls.some((names) => !isForeign(names[0]) && isMaker(names, isFrom(LIBRARY, names[0])));
  const hasSubclass = topLevel.some(({ superClass }) => superClass && isGameClass(namesIn(superClass)[0]));
  const makesGame = chainsOf(topLevel, 'NewExpression').some(
    (names) => names.at(-1) === 'Game' && (names[0] === 'Phaser' || isFrom(PHASER, names[0])),
  );
  if (!makesParts && !hasSubclass && !makesGame) return undefined;
  return { names: [...new Set(body.flatMap(declaredBy))], startsGame: makesGame || (!hasExports && !registers) };

  function isGameClass(name: string): boolean {
    return name === 'Phaser' || (imports.has(name) && !isForeign(name));
  }
}

function isMaker(names: readonly string[], isFromLibrary: boolean): boolean {
  const last = names.at(-1) as string;
  return isFromLibrary
    ? ['define', 'signal', 'prefab'].includes(last)
    : names.length > 1 && names[0] !== 'customElements' && ['define', 'variant'].includes(last);
}
