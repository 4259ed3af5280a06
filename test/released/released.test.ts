// The folder 0.1 holds programs and type tests that were written against that release, with what the programs said on
// it. Never edit them: a difference means that a game would break. The docs' and the package's tests compile them.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { startGame } from '../support/game';
import { RELEASED, RELEASED_FILES } from '../support/released';

const textOf = (name) => readFileSync(path.join(RELEASED, name), 'utf8').replaceAll('\r\n', '\n');

test('the released files are as they were', () => {
  const hash = createHash('sha256').update(RELEASED_FILES.map(textOf).join()).digest('hex');
  expect(hash).toBe('7432d039d4bb48047095741332ce2d2f3808ce550b01a5f8b58fa6f86e0f89e7');
});

test.each(RELEASED_FILES.filter((name) => name.endsWith('.program.ts')))('%s says what it said', async (name) => {
  let transcript = '';
  const spell = (word) => (typeof word === 'string' ? word : String(JSON.stringify(word)));
  const say = (...words) => (transcript += `${words.map(spell).join(' ')}\n`);
  jest.requireActual(path.join(RELEASED, name)).play({ ...(await startGame()), say });
  expect(transcript).toBe(textOf(name.replace('.program.ts', '.transcript.txt')));
});
