import { spawn } from 'node:child_process';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

function freePort() {
  return new Promise((resolve) => {
    const server = createServer().listen(0, '127.0.0.1', () => {
      const { port } = server.address();
      server.close(() => resolve(port));
    });
  });
}

/** Starts a bundler's development server in a folder, and waits until it answers. */
export async function startDevServer(cwd, command, ...args) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}/`;
  // Jest sets NODE_ENV to "test", which a user's shell does not.
  const env = { ...process.env, NODE_ENV: undefined };
  const child = spawn(command, [...args, '--host', '127.0.0.1', '--port', port], { cwd, env, detached: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  while (!(await fetch(url).catch(() => undefined))) {
    if (child.exitCode !== null) throw new Error(`${command} ${args.join(' ')} has ended:\n${output}`);
    await sleep(200);
  }
  return { url, output: () => output, close: () => process.kill(-child.pid) };
}
