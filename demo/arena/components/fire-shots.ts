import { Timed } from './timed';

/** A Gun's bullets set their victims burning while this is enabled on its entity. */
export class FireShots extends Timed.define('FireShots', { props: { lasts: 12_000, icon: 'flame' } }) {}
