import { arcadeBodyOf } from '../objects/body.js';
import { bodyOf, type CollisionSide, type Member } from './collision-side.js';
import type { Contacts } from './contacts.js';

/** A rule as it runs on one engine. A scene may run both, each with its own steps. */
export interface RulePart {
  readonly isArcade: boolean;
  readonly contacts: Contacts;
  readonly engine: { destroy(): void };
}

export interface Rule {
  readonly a: CollisionSide;
  readonly b: CollisionSide;
  /** A rule with `save: true` has this. It is made of what is the same each time the game runs. */
  readonly savedAs: string | undefined;
  readonly parts: readonly RulePart[];
}

/** The contacts of the engine that a pair is in. */
export function contactsFor({ a, parts }: Rule, memberA: Member, memberB: Member): Contacts {
  const isArcade = arcadeBodyOf({ body: bodyOf(a.layer ? memberB : memberA) }) !== undefined;
  return (parts.find((part) => part.isArcade === isArcade) ?? parts[0]).contacts;
}
