import { Timed } from './timed';

/** A Gun fires faster while this is enabled on its entity. */
export class RapidFire extends Timed.define('RapidFire', { props: { icon: 'rapid' } }) {}
