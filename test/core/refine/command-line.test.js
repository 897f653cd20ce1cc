import { expect, it } from 'vitest';
import { splitCommand } from '../../../src/core/refine/plan';

it.each([
  ['claude -p --tools ""', ['claude', '-p', '--tools', '']],
  ['"C:\\Program Files\\m.exe"  run', ['C:\\Program Files\\m.exe', 'run']],
  [`m --system='say "hi"' $HOME "|"`, ['m', '--system=say "hi"', '$HOME', '|']],
])('splits %s', (line, words) => expect(splitCommand(line)).toEqual(words));

it.each([
  [' ', 'is empty'],
  ['m "open', 'never closed'],
  ['m | jq', 'without a shell'],
  ['m 2>/dev/null', 'without a shell'],
])('refuses %j', (line, cause) => expect(() => splitCommand(line)).toThrow(cause));
