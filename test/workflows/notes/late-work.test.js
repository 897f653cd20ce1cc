import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { catchUp } from '../../../src/workflows/catch-up';
import { journal } from '../../builders/journal';
import { transcript } from '../../builders/transcript';

const morning = (talk) => talk.user('Add an export button to the toolbar').agent('Done.');

async function noted() {
  const here = journal();
  const id = here.session('10T09:00', morning);
  here.commit('10T09:30', 'feat: add export button');
  const sync = async (changes = {}, circumstances = {}) =>
    (
      await catchUp(await here.workspace(circumstances), [{ ...here.project, ...changes }], { pages: true })
    )[0];
  const [first] = (await sync()).notes;
  return { ...here, id, sync, first, text: (path) => readFileSync(join(here.vault, path), 'utf8') };
}

const LATE_WORK = {
  'a commit inside the noted span': [
    (here) => here.commit('10T09:10', 'fix: round the tax on refunds'),
    'refunds',
  ],
  'another session inside the noted span': [
    (here) =>
      here.session('10T09:10', (talk) => talk.user('Explain how refunds are taxed').agent('Like so.')),
    'refunds',
  ],
  'more talk in the same block': [
    ({ addTranscript, cwd, id }) => {
      const talk = morning(transcript({ id, cwd, start: '2026-03-10T09:00:00Z' })).at('2026-03-10T10:00:00Z');
      addTranscript(cwd, id, talk.user('Explain how refunds are taxed').agent('Like so.').jsonl());
    },
    'refunds',
  ],
  'more talk from before the last commit, as from a transcript that synced late': [
    ({ addTranscript, cwd, id }) => {
      const talk = morning(transcript({ id, cwd, start: '2026-03-10T09:00:00Z' })).at('2026-03-10T09:20:00Z');
      addTranscript(cwd, id, talk.user('Explain how refunds are taxed').agent('Like so.').jsonl());
    },
    'refunds',
  ],
};

describe('work that arrives after its note', () => {
  it.each(Object.entries(LATE_WORK))(
    'gets one further note that links to the first: %s',
    async (_, [arrive, word]) => {
      const here = await noted();
      arrive(here);
      const { notes } = await here.sync();

      expect(notes).toHaveLength(1);
      expect(here.text(notes[0])).toContain(word);
      expect(here.text(notes[0])).toContain(`**Continues:** [[${here.first.replace(/\.md$/, '')}|`);
      expect(here.text(notes[0])).not.toContain('feat: add export button');
      rmSync(join(here.home, '.cache'), { recursive: true });
      expect((await here.sync()).notes).toEqual([]);

      rmSync(join(here.vault, notes[0]));
      expect(await here.sync()).toMatchObject({ notes: [], deleted: 1 });
    },
  );

  it('gets none when it is only a word of thanks', async () => {
    const here = await noted();
    here.session('10T09:10', (talk) => talk.user('thanks').agent('You are welcome.'));
    expect((await here.sync()).notes).toEqual([]);
  });

  it('is only mentioned when it may be a commit of the note under a new subject', async () => {
    const here = await noted();
    here.git.git('commit', '--amend', '-m', 'feat: export from the toolbar');
    expect(await here.sync()).toMatchObject({ notes: [], doubtful: 1 });
  });
});

describe('a note of ours', () => {
  it('is still known under a second block of properties', async () => {
    const here = await noted();
    writeFileSync(
      join(here.vault, here.first),
      `---\ntype: journal\ndate: 2026-06-01\n---\n\n${here.text(here.first)}`,
    );
    expect(await here.sync()).toMatchObject({ notes: [], deleted: 0 });
  });

  it('still counts, also for numbering, after the notes folder is changed', async () => {
    const here = await noted();
    here.commit('12T09:00', 'feat: add import button');
    expect(await here.sync({ notesFolder: 'Journal' })).toMatchObject({
      notes: [expect.stringMatching(/^Journal\/2026\/03\/0002 - 2026-03-12/)],
      deleted: 0,
    });
  });
});

describe('writing from a preview', () => {
  it('writes nothing when the plan has changed since it was shown', async () => {
    const here = journal();
    here.commit('10T09:00', 'feat: add export button');
    const shown = await here.plan();
    here.commit('11T09:00', 'feat: add import button');

    const outdated = await here.write({}, { shown });
    expect([outdated.isOutdated, here.notes()]).toEqual([true, {}]);
    expect((await here.write({}, { shown: outdated.plan })).written).toHaveLength(2);
  });
});

it('links every further note to the first, also after one about an earlier hour', async () => {
  const here = await noted();
  here.commit('10T08:00', 'fix: round the tax on refunds');
  await here.sync();
  here.commit('10T09:10', 'fix: sort the invoices');
  const [third] = (await here.sync()).notes;
  expect(here.text(third)).toContain(`**Continues:** [[${here.first.replace(/\.md$/, '')}|`);
});
