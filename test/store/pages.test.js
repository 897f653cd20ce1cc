import { describe, expect, it } from 'vitest';
import { loadTemplate, writePage } from '../../src/store/pages';
import { readFiles, writeFiles } from '../builders/folders';
import { project, world } from '../builders/workspace';

describe('a page', () => {
  const page = (path) => ({ kind: 'note', path, content: 'ours', covers: [] });

  it('never takes the place of another, and is then not recorded', async () => {
    const { vault, workspace } = world();
    const context = await workspace();
    writeFiles(vault, { 'Notes/a.md': 'theirs' });

    expect(await writePage(context, project(), page('Notes/a.md'))).toBe(false);
    expect(readFiles(vault)).toEqual({ 'Notes/a.md': 'theirs' });
    expect(context.run.warnings).toEqual(['Notes/a.md already exists and was left as it is.']);
  });

  it('is never written outside the vault', async () => {
    await expect(writePage(await world().workspace(), project(), page('../a.md'))).rejects.toThrow(
      'outside the vault',
    );
  });
});

it.each([
  [{}, 'The note template mine.md is missing'],
  [{ 'mine.md': '# {{titel}}' }, 'The note template mine.md uses fields that do not exist: titel'],
  [{ 'mine.md': '{{#themes}}' }, 'The note template mine.md cannot be read: Unclosed section "themes"'],
])('a template that has gone wrong since it was chosen stops the run: %j', async (files, message) => {
  const { vault, workspace } = world();
  writeFiles(vault, files);
  const context = await workspace({ settings: { templates: { note: 'mine.md' } } });
  await expect(loadTemplate(context, 'note')).rejects.toThrow(message);
});
