// No test may see the machine's own agent folders, Git configuration or device settings.
import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const sandbox = realpathSync(mkdtempSync(join(tmpdir(), 'questlog-')));
const home = join(sandbox, 'home');
mkdirSync(home);

for (const name of [
  'CLAUDE_CONFIG_DIR',
  'CODEX_HOME',
  'XDG_CONFIG_HOME',
  'XDG_CACHE_HOME',
  'APPDATA',
  'LOCALAPPDATA',
]) {
  delete process.env[name];
}
Object.assign(process.env, {
  HOME: home,
  USERPROFILE: home,
  QUESTLOG_PROGRAM_FOLDERS: '',
  QUESTLOG_TEST_SANDBOX: sandbox,
});

afterAll(() => rmSync(sandbox, { recursive: true, force: true, maxRetries: 3 }));
