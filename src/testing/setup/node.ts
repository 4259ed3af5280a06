// The little that the set-up uses of Node. The library is compiled without Node's typings.

export interface FileSystem {
  readFileSync(path: string): Uint8Array;
}

export interface Paths {
  join(...parts: string[]): string;
}

export interface Require {
  (name: 'node:fs'): FileSystem;
  (name: 'node:path'): Paths;
  (name: 'node:process'): { cwd(): string; env: Record<string, string | undefined> };
  (name: 'node:timers'): { setTimeout(callback: () => void, ms: number): unknown };
  (name: 'node:buffer'): { Buffer: { from(data: string | Uint8Array, encoding?: 'base64' | 'utf8'): Uint8Array } };
  (name: string): unknown;
  resolve(name: string): string;
  cache: Record<string, unknown>;
}
