import { warn } from '../../core/support/errors.js';
import type { Require } from './node.js';

/** Whether an address would lead to the game's own server. */
export const isLocal = (url: string): boolean => !/^([a-z][a-z\d+.-]*:|\/\/)/i.test(url);

/** The files that a development server would serve: those in `public/`, and then those of the project's folder. */
export class ProjectFiles {
  constructor(private readonly require: Require) {}

  /** The bytes at a local address. A missing file gets a warning, as it does in a browser's console. */
  read(url: string): Uint8Array | undefined {
    const [fs, { join }] = [this.require('node:fs'), this.require('node:path')];
    const root = this.require('node:process').cwd();
    const name = decode(url.replace(/[?#].*/, ''));
    // Vite gives such an address to an imported asset that is outside the project's folder.
    const paths = name.startsWith('/@fs/') ? [name.slice(4)] : [join(root, 'public', name), join(root, name)];
    for (const path of paths) {
      try {
        return fs.readFileSync(path);
      } catch {
        continue;
      }
    }
    const mend = 'If your files are in another folder, give it to testScene as loader: { baseURL }.';
    warn(`The test found no file "${url}" at ${paths.join(' or ')}. ${mend}`);
    return undefined;
  }

  /** The bytes that a data URL holds. Any other address has none. */
  readData(url: string): Uint8Array {
    const [, kind = '', data = ''] = /^data:([^,]*),(.*)/s.exec(url) ?? [];
    return this.require('node:buffer').Buffer.from(decode(data), kind.endsWith(';base64') ? 'base64' : 'utf8');
  }

  toText(bytes: Uint8Array): string {
    return String(this.require('node:buffer').Buffer.from(bytes)).replace(/^\uFEFF/, '');
  }
}

/** A name with a bare percent sign is taken as it is. */
function decode(url: string): string {
  try {
    return decodeURIComponent(url);
  } catch {
    return url;
  }
}
