import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { formatFact } from '../../src/core/formats/state';
import { appendState, readState } from '../../src/store/state';
import { writeFiles } from '../builders/folders';
import { project, world } from '../builders/workspace';

const app = project();
const forgotten = (session) => ({ fact: 'forgotten', session });

async function setUp() {
  const { vault, workspace } = world();
  return { vault, workspace: await workspace(), path: join(vault, 'Questlog/app/state.md') };
}

describe('state.md', () => {
  it('only grows, and the later of two verdicts holds', async () => {
    const { workspace, path } = await setUp();
    await appendState(workspace, app, [{ fact: 'class', turn: 'k', class: 'retry' }]);
    const before = readFileSync(path, 'utf8');
    await appendState(workspace, app, [{ fact: 'class', turn: 'k', class: 'normal' }]);

    expect(readFileSync(path, 'utf8').startsWith(before)).toBe(true);
    expect((await readState(workspace, app)).classes.get('k').class).toBe('normal');
  });

  it('keeps any text whole without letting a vault act on it', async () => {
    const { workspace, path } = await setUp();
    const fact = {
      fact: 'lesson',
      id: 'l',
      verdict: 'edited',
      time: 1,
      text: '`a` <% b %> c::d %%\n[[e]]\u2028',
    };
    await appendState(workspace, app, [fact]);

    expect((await readState(workspace, app)).lessons).toEqual([fact]);
    expect(readFileSync(path, 'utf8').split('\n').at(-1)).toMatch(/^- `(?:(?!::)[^`<%])+`$/);
  });

  it('loses only the line that a crash cut short, and names one that was mangled', async () => {
    const { workspace, path } = await setUp();
    await appendState(workspace, app, [forgotten('one')]);
    appendFileSync(path, formatFact(forgotten('two')).slice(0, 20));
    await appendState(workspace, app, [forgotten('three')]);
    appendFileSync(path, formatFact(forgotten('four')).replace('session', 'sesion'));

    expect([...(await readState(workspace, app)).forgotten]).toEqual(['one', 'three']);
    expect(workspace.run.warnings).toEqual([
      expect.stringMatching(/^Questlog\/app\/state\.md:13: this line is damaged/),
    ]);
  });

  it('is read with its conflict copies, merge markers and Windows line ends', async () => {
    const { vault, workspace } = await setUp();
    const merged = `\ufeff<<<<<<< HEAD${formatFact(forgotten('one'))}\n=======${formatFact(forgotten('two'))}\n>>>>>>> main`;
    writeFiles(vault, {
      'Questlog/app/state.md': merged.replaceAll('\n', '\r\n'),
      'Questlog/app/state (conflicted copy).md': formatFact(forgotten('three')),
    });
    expect([...(await readState(workspace, app)).forgotten].sort()).toEqual(['one', 'three', 'two']);
  });

  it.each([
    ['state.md', '---\nquestlog_format: 2\n---\n', 'newer Questlog'],
    ['.state.md.icloud', '', 'not downloaded yet'],
  ])('stops a run as %s rather than pass for empty', async (name, text, message) => {
    const { vault, workspace } = await setUp();
    writeFiles(vault, { [`Questlog/app/${name}`]: text });
    await expect(readState(workspace, app)).rejects.toThrow(message);
  });
});
