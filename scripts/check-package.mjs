// Installs the package outside the checkout, from a tarball and from Git, and runs the main job with each.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { buildSample } from './sample/index.mjs';

const checkout = fileURLToPath(new URL('..', import.meta.url));
const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-package-')));

const node = (args, options) => execFileSync(process.execPath, args, { encoding: 'utf8', ...options });
const npm = (args, cwd) => node([process.env.npm_execpath, ...args], { cwd });

async function check(name, source) {
  const home = join(scratch, name);
  const vault = join(home, 'vault');
  mkdirSync(vault, { recursive: true });
  writeFileSync(join(home, 'package.json'), '{ "private": true }');
  npm(['install', source], home);

  const sample = await buildSample({ home });
  const env = {
    ...process.env,
    HOME: home,
    USERPROFILE: home,
    CLAUDE_CONFIG_DIR: undefined,
    CODEX_HOME: undefined,
  };
  const command = join(home, 'node_modules', 'questlog', 'dist', 'questlog.cjs');
  const questlog = (...args) =>
    JSON.parse(node([command, ...args, '--vault', vault, '--json'], { cwd: home, env }));

  const { folder, files } = questlog('install');
  const { notes } = questlog('reconstruct', '--days', '30', '--project', sample.repository);
  assert.ok(existsSync(join(home, 'node_modules', '.bin', 'questlog')), 'the questlog command is linked');
  assert.ok(
    files.every((file) => existsSync(join(folder, file))),
    'the plugin is in the vault',
  );
  assert.ok(
    notes.length > 0 && notes.every(({ path }) => existsSync(join(vault, path))),
    'notes are written',
  );
  console.log(`Installed from ${name}: the plugin is in place, and ${notes.length} notes were written.`);
}

try {
  const tarball = npm(['pack', '--silent', '--pack-destination', scratch], checkout)
    .trim()
    .split('\n')
    .at(-1);
  await check('tarball', join(scratch, tarball));
  await check('git', `git+${pathToFileURL(checkout).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
