import { readdirSync } from 'node:fs';
import path from 'node:path';

export const RELEASED = path.join(__dirname, '../released/0.1');
/** The names of the frozen programs, their transcripts and the frozen type tests. */
export const RELEASED_FILES = readdirSync(RELEASED).sort();
