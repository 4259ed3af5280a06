// The paths by which Tiled's files point at each other, and the addresses that they come to.

/** This matches the scheme and host of a URL. */
const ORIGIN = /^([a-z][\w+.-]+:)?\/\/[^/?#]*/i;

export const originOf = (url: string): string => ORIGIN.exec(url)?.[0] ?? '';

export function folderOf(url: string): string {
  return url.replace(/[?#].*/s, '').replace(/[^/]*$/, '');
}

/** The path, from the map's folder, of what the file at `from` calls `relative`. */
export function resolvePath(from: string, relative: string): string {
  const target = relative.trim().replaceAll('\\', '/');
  if (/^(\/\/|\w*:)/.test(target)) return target;
  const origin = originOf(from);
  if (target.startsWith('/')) return origin + target;
  const parts = (origin ? folderOf(from) : from).slice(origin.length).split('/').slice(0, -1);
  for (const part of target.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') {
      // Nothing is above the root, whose name is empty.
      if (parts.at(-1) !== '') parts.pop();
    } else if (part !== '.' && part !== '') {
      parts.push(part);
    }
  }
  return origin + parts.join('/');
}

/** The value of a property of the type `file` that was saved in the file at `from`, or in the map if that is empty. */
export function resolveFileProperty(from: string, value: unknown): unknown {
  return from && value && typeof value === 'string' ? resolvePath(from, value) || '.' : value;
}

/** Where to fetch a path from, given the address of the map's folder. */
export function addressOf(path: string, folder: string): string {
  if (originOf(path)) return path;
  return (path.startsWith('/') ? originOf(folder) : folder) + path.split('/').map(encodeURIComponent).join('/');
}
