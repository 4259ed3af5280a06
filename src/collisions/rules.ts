import { type EntityRecord, type Feature, type FeatureLoad, findBinding, type World } from '../core/internal.js';
import { expectArgument, fail } from '../core/support/errors.js';
import { checkKeys } from '../core/support/spelling.js';
import { type Fields, isObject } from '../core/support/values.js';
import { pluginsOf } from '../phaser.js';
import { ArcadeRule } from './arcade.js';
import { ArcadeStep } from './arcade-step.js';
import { sideOf, unwrap } from './collision-side.js';
import { Contacts } from './contacts.js';
import { MatterRule } from './matter.js';
import type { Rule, RulePart } from './rule.js';
import { SavedContacts } from './saved-contacts.js';
import type { ContactHandlers, ContactRule } from './types.js';

function readHandlers(given: unknown = {}): ContactHandlers<unknown, unknown> {
  const handlers = typeof given === 'function' ? { enter: given } : given;
  expectArgument(isObject(handlers), 'A rule needs a function or { enter, stay, exit, filter, save }', given);
  checkKeys('A collision rule', handlers, ['enter', 'stay', 'exit', 'filter', 'save']);
  for (const [key, value] of Object.entries(handlers)) {
    const [type, wanted] = key === 'save' ? ['boolean', 'true or false'] : ['function', 'a function'];
    expectArgument(value === undefined || typeof value === type, `A rule's ${key} must be ${wanted}`, value);
  }
  return handlers;
}

function touching({ parts }: Rule, given: unknown): unknown[] {
  if (given === null || given === undefined) return [];
  expectArgument(isObject(given), 'touching needs an entity, a component, a game object or a body', given);
  const member = unwrap(findBinding(given)?.record?.target ?? given);
  return [...new Set(parts.flatMap(({ contacts }) => contacts.touching(member)))];
}

/** One scene's collision rules. */
export class Rules implements Feature {
  private readonly running = new Set<Rule>();
  private readonly saved = new SavedContacts(this.running);
  private arcadeStep: ArcadeStep | undefined = undefined;

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly world: World,
  ) {}

  add<A, B>(sideA: unknown, sideB: unknown, given: unknown, separates: boolean): ContactRule<A, B> {
    const { arcadePhysics, matterPhysics } = pluginsOf(this.scene);
    if (!arcadePhysics?.world && !matterPhysics?.world) {
      fail('no-physics', "This scene has no physics running. Add physics: { default: 'arcade' } to the game's config.");
    }
    const handlers = readHandlers(given);
    const a = sideOf(sideA, this.world);
    const b = sideB === sideA ? a : sideOf(sideB, this.world);
    if (a.layer && b.layer)
      fail('invalid-argument', 'Two tilemap layers cannot collide. Make one side an object with a body.');

    const parts: RulePart[] = [];
    const start = (isArcade: boolean, makeEngine: (contacts: Contacts) => RulePart['engine']): void => {
      const contacts = new Contacts(a, b, handlers, this.world);
      parts.push({ isArcade, contacts, engine: makeEngine(contacts) });
    };
    if (arcadePhysics?.world) {
      const step = (this.arcadeStep ??= new ArcadeStep(arcadePhysics.world));
      start(true, (contacts) => new ArcadeRule(step, contacts, separates));
    }
    if (matterPhysics?.world) start(false, (contacts) => new MatterRule(matterPhysics, contacts));
    const savedAs = handlers.save ? `${separates ? 'collide' : 'overlap'} ${a.label}, ${b.label}` : undefined;
    const rule: Rule = { a, b, savedAs, parts };
    this.running.add(rule);
    this.saved.offer(rule);
    return {
      destroy: (): void => this.stop(rule, true),
      touching: <T>(object: unknown): T[] => touching(rule, object) as T[],
    };
  }

  /** What dropped out between two frames is told of now. A rule with no `exit` can wait for its step to find that. */
  preUpdate(): void {
    for (const { parts } of this.running) for (const { contacts } of parts) if (contacts.hasExit) contacts.sweep();
  }

  postUpdate(): void {
    for (const { a, b, parts } of this.running) {
      for (const { contacts } of parts) contacts.sweep();
      a.endFrame();
      b.endFrame();
    }
    this.arcadeStep?.endFrame();
    this.saved.endFrame();
  }

  /** The rules stop before the entities end, so that no `exit` fires. */
  beforeShutDown(): void {
    this.saved.keepOpen();
    for (const rule of this.running) this.stop(rule, false);
  }

  /** An `onUnbind` may have made another rule by now. The scene's next run has another physics world. */
  shutDown(): void {
    for (const rule of this.running) this.stop(rule, false);
    this.arcadeStep = undefined;
    this.saved.clear();
  }

  save(indexes: ReadonlyMap<EntityRecord, number>): Fields {
    return this.saved.save(indexes);
  }

  load(snapshot: Fields): FeatureLoad {
    const load = this.saved.load(snapshot);
    return { ...load, finish: (records): void => (this.arcadeStep?.forgetSeparations(), load.finish(records)) };
  }

  private stop(rule: Rule, withExits: boolean): void {
    if (!this.running.delete(rule)) return;
    for (const { engine, contacts } of rule.parts) {
      engine.destroy();
      contacts.destroy(withExits);
    }
  }
}
