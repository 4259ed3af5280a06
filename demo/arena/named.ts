import { Burning } from './components/burning';
import { FireShots } from './components/fire-shots';
import { Gun } from './components/gun';
import { RapidFire } from './components/rapid-fire';
import { Shield } from './components/shield';
import { Sniper } from './components/sniper';

/** The components that JSON, pickups and saves call by name. */
export const NAMED = [Gun, Sniper, Shield, RapidFire, FireShots, Burning];
