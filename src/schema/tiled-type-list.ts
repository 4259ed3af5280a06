import { isAlike } from '../core/support/values.js';
import { byName } from './sources.js';

/** One property that Tiled shows on the objects of a class. */
export interface TiledMember {
  name: string;
  type: 'bool' | 'class' | 'color' | 'float' | 'int' | 'list' | 'object' | 'string';
  /** The name of its enum or class, if it has one. */
  propertyType?: string;
  /** What Tiled shows until the property is set. */
  value: unknown;
}

interface TiledEnum {
  type: 'enum';
  storageType: 'string';
  values: string[];
  valuesAsFlags: false;
}

interface TiledClass {
  type: 'class';
  useAs: ('object' | 'property' | 'tile')[];
  color: string;
  drawFill: true;
  members: TiledMember[];
}

/** One of Tiled's custom types, as its files hold it. */
export type TiledType = { id: number; name: string } & (TiledEnum | TiledClass);

const COLORS = ['e5484d', 'f76b15', 'ffc53d', '99d52a', '30a46c', '12a594', '00a2c7', '3e63dd', '8e4ec6', 'd6409f'];
const GREY = '#ffa0a0a4';

/** Tiled draws an object in its class's colour. It depends on the key alone, so a new prefab recolours no other. */
function colorOf(key: string): string {
  const hash = Array.from(key).reduce((sum, letter) => (31 * sum + letter.charCodeAt(0)) % 9973, 0);
  return `#ff${COLORS[hash % COLORS.length]}`;
}

function classOf(useAs: TiledClass['useAs'], color: string, members: TiledMember[]): TiledClass {
  return { type: 'class', useAs, color, drawFill: true, members: [...members].sort((a, b) => byName(a.name, b.name)) };
}

/** The custom types of one file. Tiled finds them by name, so each name is given once. */
export class TiledTypeList {
  private readonly types = new Map<string, TiledEnum | TiledClass>();

  /** The keys are kept free, since a prefab's class can have no other name. */
  constructor(private readonly prefabKeys: readonly string[]) {}

  addPrefab(key: string, members: TiledMember[]): void {
    this.types.set(key, classOf(['object', 'tile'], colorOf(key), members));
  }

  /** Returns the name that the enum has got. */
  addEnum(name: string, values: readonly string[]): string {
    return this.add(name, { type: 'enum', storageType: 'string', values: [...values], valuesAsFlags: false });
  }

  /** Adds the class of a prop that holds an object, and returns the name that it has got. */
  addClass(name: string, members: TiledMember[]): string {
    return this.add(name, classOf(['property'], GREY, members));
  }

  finish(): TiledType[] {
    return [...this.types].sort(([a], [b]) => byName(a, b)).map(([name, type], i) => ({ id: i + 1, name, ...type }));
  }

  private add(wanted: string, type: TiledEnum | TiledClass): string {
    let name = wanted;
    for (let count = 2; this.prefabKeys.includes(name) || !isAlike(this.types.get(name) ?? type, type); count++)
      name = `${wanted} ${count}`;
    this.types.set(name, type);
    return name;
  }
}
