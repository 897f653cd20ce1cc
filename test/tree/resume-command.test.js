import { expect, it } from 'vitest';
import { resumeCommand } from '../../src/core/session/resume-command';

const commandFor = (changes) =>
  resumeCommand({ id: 'ab-12', agent: 'claude', origin: 'transcript', cwd: '', ...changes });

it.each([
  ['~/code/shop', 'cd ~/code/shop && '],
  ['~/my code/$(shop)', "cd ~/'my code/$(shop)' && "],
  ['/srv/가게', 'cd /srv/가게 && '],
  ['C:\\Code\\My shop', "cd 'C:/Code/My shop'; "],
  ['~\\code\\shop', 'cd ~/code/shop; '],
  ['d:/shop', 'cd d:/shop; '],
  ["/srv/it's", ''],
  ['/srv/a\nb', ''],
  ['-rf', ''],
  ['', ''],
])('resumes a session of %j from its folder, where that can be quoted for any shell', (cwd, start) => {
  expect(commandFor({ cwd })).toBe(`${start}claude --resume ab-12`);
});

it('resumes a Codex session with Codex', () => {
  expect(commandFor({ agent: 'codex', cwd: '~/shop' })).toBe('cd ~/shop && codex resume ab-12');
});

it('offers no command without a transcript, or for an id that a shell would act on', () => {
  expect(commandFor({ origin: 'history' })).toBeUndefined();
  expect(commandFor({ id: 'a; b' })).toBeUndefined();
  expect(commandFor({ id: '--help' })).toBeUndefined();
});
