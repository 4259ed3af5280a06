// How the inspector writes the values that it shows as text.
import { recordOf, type Timer } from '../core/internal.js';
import { show } from '../core/support/errors.js';

/** This leaves out the noise of binary fractions, and keeps the digits of a very small number. */
export const formatNumber = (value: number): string =>
  String(Number(Math.abs(value) < 1 ? value.toPrecision(6) : value.toFixed(6)));

export const formatTime = (ms: number): string => `${(ms / 1000).toFixed(1)} s`;

/** The panel says what it was doing, so the name of the call is left out. */
export const formatError = (error: unknown): string =>
  error instanceof Error ? error.message.replace(/^(snapshot|save)(:| \/) /, '') : show(error);

export function formatTimer({ isRunning, remaining, progress }: Timer): string {
  return isRunning ? `${formatTime(remaining)} left` : progress === 1 ? 'ran out' : 'stopped';
}

/** The first line has their number, and each point has a line. */
export function formatPoints(points: readonly { x: number; y: number }[]): string {
  const lines = points.map(({ x, y }) => `${Number(x.toFixed(2))}, ${Number(y.toFixed(2))}`);
  return [`${points.length} ${points.length === 1 ? 'point' : 'points'}`, ...lines].join('\n');
}

export function formatValue(value: unknown): string {
  if (Array.isArray(value)) return value.length > 0 ? `a list of ${value.length}` : 'an empty list';
  if (value instanceof Map) return `a Map of ${value.size}`;
  if (value instanceof Set) return `a Set of ${value.size}`;
  return recordOf(value)?.label ?? show(value);
}
