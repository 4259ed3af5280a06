import { Timed } from './timed';

/** A Gun fires faster while this is on its entity. */
export class RapidFire extends Timed.define('RapidFire', { props: { icon: 'rapid' } }) {}
