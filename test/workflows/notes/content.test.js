import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { questlog } from '../../builders/cli';
import { readFiles, writeFiles } from '../../builders/folders';
import { journal, lines, march, section } from '../../builders/journal';
import { inlineTokens, visibleText } from '../../builders/markdown';
import { repository } from '../../builders/repository';
import { transcript } from '../../builders/transcript';

const PLAN = '# Plan: Offline rates\n\nKeep a copy of the rates on disk, as the agent proposes.';

function workingDay() {
  const app = journal();
  const cache = app.commit('10T09:20', 'feat(rates): cache exchange rates on disk', {
    'src/rates/cache.ts': `${lines(80)}// TODO: expire entries after a day\n`,
  });
  app.commit('10T09:50', 'fix(rates): round half to even', { 'src/rates/round.ts': lines(6) });
  app.commit(
    '10T10:30',
    'docs: describe the import formats\n\nPeople kept asking which banks are understood.',
    {
      'README.md': lines(12),
    },
  );
  app.session('10T09:00', (chat) =>
    chat
      .user('Reports hang on the train. Cache the exchange rates so that they open offline.')
      .agent('I will add Redis for the rates.')
      .user(
        "No, don't use Redis. Use a JSON file for the rates instead, because nobody should have to run a server.",
      )
      .write('src/rates/cache.ts', lines(80))
      .agent('The rates are cached, so reports no longer hang.')
      .at(march('10T09:20'))
      .commit('feat(rates): cache exchange rates on disk', cache)
      .at(march('10T09:40'))
      .user('Totals should round half to even, as the bank does.')
      .write('src/rates/round.ts', lines(6))
      .user('ok')
      .user('The PDF export is still broken on Windows.')
      .agent('Noted.'),
  );
  return app;
}

describe('a note', () => {
  it('tells a working day', async () => {
    const app = workingDay();
    await app.write();
    await expect(Object.values(app.notes())[0]).toMatchFileSnapshot('recorded/working-day.md');
  });

  it('does not credit a commit to a request that an earlier commit fulfilled', async () => {
    const app = journal();
    const first = app.commit('10T09:20', 'Add the cache', { 'cache.ts': lines(20) });
    const second = app.commit('10T09:50', 'Expire entries', { 'expiry.ts': lines(20) });
    app.session('10T09:00', (chat) =>
      chat
        .user('Reports should open offline.')
        .write('cache.ts', lines(20))
        .at(march('10T09:20'))
        .commit('Add the cache', first)
        .reject('Write', { file_path: 'cleanup.ts' }, 'A rate is good for one day.')
        .write('expiry.ts', lines(20))
        .at(march('10T09:50'))
        .commit('Expire entries', second),
    );
    expect(await app.onlyNote()).toMatch(/Expire entries.*\n +- You said: “A rate is good for one day.”/);
  });

  it('has properties that a YAML parser reads, with the sessions on one line', async () => {
    const app = workingDay();
    const note = await app.onlyNote();
    expect(note).toMatch(/^sessions: \[00000001-[\d-]+\]$/m);
    expect(parse(note.split('---\n')[1])).toMatchObject({
      project: 'app',
      date: '2026-03-10',
      commits: app.git.git('log', '--reverse', '--format=%h', '--abbrev=12').split('\n'),
    });
  });

  it('is the same in the preview, on disk, and from the quest files alone', async () => {
    const app = workingDay();
    const preview = await app.onlyNote();
    await app.write();
    expect(Object.values(app.notes())).toEqual([preview]);

    for (const gone of ['.claude', '.cache', 'vault/Notes'])
      rmSync(join(app.home, gone), { recursive: true });
    await app.write({}, { anyway: ['deleted'] });
    expect(Object.values(app.notes())).toEqual([preview]);
  });

  it('is not written again when the command line has lost state.md', async () => {
    const app = workingDay();
    const args = ['reconstruct', '--all', '--vault', app.vault, '--json'];
    await questlog([...args, '--project', app.cwd], { home: app.home });
    rmSync(join(app.vault, 'Questlog/app/state.md'));
    expect((await questlog(args, { home: app.home })).json).toMatchObject({
      notes: [],
      read: { commits: 3 },
    });
  });

  it('of a forked session is titled by what was asked after the fork', async () => {
    const app = journal({ hasRepository: false });
    const chat = transcript({ id: 'parent', cwd: app.cwd, start: march('10T09:00') });
    app.addTranscript(app.cwd, 'parent', chat.user('Cache the exchange rates').agent('Done.').jsonl());
    app.addTranscript(
      app.cwd,
      'sequel',
      chat.at(march('11T09:00')).user('Export the monthly report').jsonl(),
    );
    expect((await app.plan()).notes.map(({ title }) => title)).toEqual([
      'Cache the Exchange Rates',
      'Export the Monthly Report',
    ]);
  });

  it('keeps a short request that the next one speaks of, and lists no thanks as a request', async () => {
    const app = journal({ hasRepository: false });
    app.session('10T09:00', (chat) =>
      chat
        .user('Add search')
        .agent('Done.')
        .user('The search crashes on empty input')
        .agent('Done.')
        .user('That works now, thanks'),
    );
    expect(section(await app.onlyNote(), 'Work Done').match(/“.*”/g)).toEqual([
      '“Add search”',
      '“The search crashes on empty input”',
    ]);
  });

  it('gives the time of the message that it quotes, where a decision took several', async () => {
    const app = journal({ hasRepository: false });
    app.session('10T09:00', (chat) =>
      chat
        .user('Use Postgres for the rates.')
        .agent('I will add Redis.')
        .at(march('10T09:30'))
        .user("No, don't use Redis. Use Postgres for the rates instead, because we already run it."),
    );
    expect(section(await app.onlyNote(), 'Key Decisions')).toMatch(/^- “No, don't use Redis.*09:30[^\n]*$/);
  });

  it('comes with a warning that names the repository when that is missing', async () => {
    const app = journal({ hasRepository: false });
    app.session('10T09:00', (chat) => chat.user('Cache the exchange rates'));
    const { json } = await questlog(
      ['reconstruct', '--all', '--vault', app.vault, '--project', app.cwd, '--json'],
      { home: app.home },
    );
    expect(json.notes).toHaveLength(1);
    expect(json.warnings).toEqual([expect.stringContaining('this machine has no ~/app')]);
  });

  it('is not titled after work that it reverted', async () => {
    const app = journal();
    const hash = app.commit('10T09:00', 'Cache rates in Redis', { 'cache.ts': lines(90) });
    app.commit('10T09:10', `Revert "Cache rates in Redis"\n\nThis reverts commit ${hash}.`, {
      'cache.ts': null,
    });
    app.commit('10T09:20', 'Keep a local copy', { 'copy.ts': lines(40) });
    expect((await app.plan()).notes[0].title).toBe('Keep a Local Copy');
  });

  it('masks a secret that a colour code splits in a commit', async () => {
    const app = journal();
    app.commit('10T09:00', `Rotate the key \u001b[1mghp_\u001b[0m${'Zq7'.repeat(12)}`);
    expect(await app.onlyNote()).toContain('- Rotate the key ‹masked›');
  });

  it('says so when there is only Git, and is still too large for PAI to archive', async () => {
    const app = journal();
    app.commit('10T09:00', 'x', {});
    const note = await app.onlyNote();
    expect(section(note, 'Key Decisions')).toBe('Not available (no JSONL transcript found)');
    expect(note).toContain('**Reconstructed:** true (from git history)');
    expect(note).not.toContain('Known Issues');
    expect(Buffer.byteLength(note)).toBeGreaterThanOrEqual(400);
  });

  it('keeps its properties and its size under a bare template of the user’s', async () => {
    const app = journal();
    app.commit('10T09:00', 'Add a cache');
    writeFiles(app.vault, { 'bare.md': '# {{title}}' });
    const note = await app.onlyNote({}, { settings: { templates: { note: 'bare.md' } } });
    expect(note).toMatch(/^commits: .*\n[^]*# Add a Cache\n/m);
    expect(Buffer.byteLength(note)).toBeGreaterThanOrEqual(400);
  });

  it('comes from the conversation alone where there is no repository', async () => {
    const app = journal({ hasRepository: false });
    app.session('10T09:00', (chat) =>
      chat.user('Sketch a budget screen for small phones').write('budget.html', 'x'),
    );
    const note = await app.onlyNote();
    expect(note).toContain('# Session: Sketch a Budget Screen for Small Phones');
    expect(section(note, 'Work Done')).toMatch(
      /“Sketch a budget screen for small phones” .* edited `budget.html`/,
    );
  });

  it('uses the prompt history when the transcript is gone, and says so', async () => {
    const app = journal();
    app.commit('10T09:20', 'Cache exchange rates');
    const display = 'Please cache the exchange rates for offline use';
    const prompt = { display, timestamp: Date.parse(march('10T09:00')), project: app.cwd, sessionId: 'gone' };
    writeFiles(app.home, { '.claude/history.jsonl': `${JSON.stringify(prompt)}\n` });
    const note = await app.onlyNote();
    expect(note).toContain(`You asked: “${display}”`);
    expect(note).toContain('only your prompts in `history.jsonl`');
  });

  it('names the repository of each commit when there are several', async () => {
    const app = journal();
    const server = repository(join(app.home, 'server'));
    app.project.repositories.push(server.folder);
    app.commit('10T09:00', 'Call the rates endpoint');
    server.commit('Serve the rates endpoint', { at: march('10T09:10') });
    expect(section(await app.onlyNote(), 'Work Done')).toMatch(
      /Call the rates endpoint · `app`[^]*endpoint · `server`/,
    );
  });

  it('shows the gist of forty commits and folds the rest away, each once', async () => {
    const app = journal();
    const subjects = Array.from({ length: 40 }, (_, index) => {
      const scope = ['rates', 'import', 'reports', 'auth'][index % 4];
      const subject = `fix(${scope}): handle case ${index}x`;
      app.commit(`10T09:${index + 10}`, subject, { [`src/${scope}/${index}.ts`]: lines(index + 1) });
      return subject;
    });
    const work = section(await app.onlyNote(), 'Work Done');
    expect(work.match(/^### .*/gm).sort()).toEqual(['### Auth', '### Import', '### Rates', '### Reports']);
    expect(work.match(/^- /gm)).toHaveLength(12);
    for (const subject of subjects) expect(work.split(subject)).toHaveLength(2);
  });

  it('holds no secret in its name or its text, and the run counts them', async () => {
    const app = journal();
    const token = `ghp_${'aB3x'.repeat(9)}`;
    app.commit('10T09:20', `Rotate ${token} today`);
    app.session('10T09:00', (chat) => chat.user(`Replace the token ${token} everywhere`).agent('Yes.'));
    expect((await app.write()).plan.read.maskedSecrets).toBe(2);
    expect(JSON.stringify(app.notes())).not.toMatch(/ghp_|aB3x/i);
  });

  it('keeps a subject, a file name and a prompt as text', async () => {
    const app = journal();
    const subject = 'Show [[Home]] and ![x](https://example.com/x.png) <b>now</b> #urgent <% tp.x %>';
    app.commit('10T09:20', subject, { 'a`b[[c]].ts': 'x' });
    app.session('10T09:00', (chat) =>
      chat.user('Add <img src=x> and key:: value to the [page](https://example.com)').agent('Yes.'),
    );
    const [, , body] = (await app.onlyNote()).split(/^---$/m, 4).slice(1);
    expect(visibleText(body)).toContain(subject);
    expect(inlineTokens(body).filter(({ type }) => /html|image|link/.test(type))).toEqual([]);
    expect(body).not.toMatch(/<%|::/);
  });
});

describe('the request under a commit', () => {
  const reasonOf = async (app) => section(await app.onlyNote(), 'Work Done').match(/^ {2}- .*/gm);

  it('is the user’s own behind a plan that a fresh session carried out, never the plan', async () => {
    const app = journal();
    const hash = app.commit('10T09:30', 'Store rates on disk', { 'src/store.ts': lines(9) });
    app.session('10T09:00', (chat) => chat.user('I want reports to open on a plane').plan(PLAN, ''));
    app.session('10T09:10', (chat) =>
      chat
        .user(`Implement the following plan:\n\n${PLAN}`)
        .write('src/store.ts', 'x')
        .commit('Store rates on disk', hash),
    );
    expect(await reasonOf(app)).toEqual([
      expect.stringContaining('You asked: “I want reports to open on a plane”'),
    ]);
    expect(await app.onlyNote()).not.toContain('as the agent proposes');
  });

  it('is what was asked for, not a correction on the way', async () => {
    const app = journal();
    const hash = app.commit('10T09:05', 'Add the importer', { 'src/import.ts': lines(9) });
    app.session('10T09:00', (chat) =>
      chat
        .user('Read bank statements for me')
        .reject('Write', { file_path: 'mock.ts', content: 'x' }, "No, don't mock anything in the tests")
        .write('src/import.ts', 'x')
        .commit('Add the importer', hash),
    );
    expect(await reasonOf(app)).toEqual([
      expect.stringContaining('You asked: “Read bank statements for me”'),
    ]);
  });

  it('gives way to the plan’s own reason, marked as the agent’s, when no request survives', async () => {
    const app = journal();
    const hash = app.commit('10T09:30', 'Store rates on disk', { 'src/store.ts': lines(9) });
    const plan = 'Implement the following plan:\n\n# Offline rates\n\n## Context\n\nReports need a network.';
    app.session('10T09:10', (chat) =>
      chat.user(plan).write('src/store.ts', 'x').commit('Store rates on disk', hash),
    );
    expect(await reasonOf(app)).toEqual([
      '  - The agent’s plan, which you accepted: “Reports need a network.”',
    ]);
  });

  it('is not one whose edits the session had committed already', async () => {
    const app = journal();
    const hash = app.commit('10T09:05', 'Add the importer', { 'src/import.ts': lines(9) });
    app.commit('10T11:00', 'Speed up parsing', { 'src/import.ts': lines(30) });
    app.session('10T09:00', (chat) =>
      chat
        .user('Write an importer for bank statements')
        .write('src/import.ts', 'x')
        .commit('Add the importer', hash),
    );
    expect(await app.onlyNote()).toMatch(/- Add the importer.*\n {2}- You asked/);
    expect(await reasonOf(app)).toHaveLength(1);
  });

  it('may be from before midnight and before the range', async () => {
    const app = journal();
    app.commit('11T00:10', 'Add the importer', { 'src/import.ts': lines(9) });
    app.session('10T23:50', (chat) => chat.user('Read bank statements for me').write('src/import.ts', 'x'));
    expect(await app.onlyNote({ range: { since: '2026-03-11' } })).toMatch(
      /You asked: .*\|2026-03-10 23:50\]\]/,
    );
  });
});

describe('key decisions', () => {
  function reverted() {
    const app = journal();
    const hash = app.commit('10T09:00', 'Poll for rates', { 'src/rates.ts': 'poll' });
    app.commit('10T09:10', `Revert "Poll for rates"\n\nThis reverts commit ${hash}.`, {
      'src/rates.ts': null,
    });
    return app;
  }

  it('link to a decision’s page once that exists', async () => {
    const app = workingDay();
    expect(await app.onlyNote()).not.toContain('decision page');
    await questlog(['decisions', '--vault', app.vault, '--project', app.cwd, '--from', '2026-03-10'], app);
    const [, target] = /\[\[([^|\]]+)\|decision page\]\]/.exec(await app.onlyNote());
    expect(readFiles(app.vault)[`${target}.md`]).toContain('Redis');
  });

  it('hold a revert that another approach followed', async () => {
    const app = reverted();
    app.commit('10T09:40', 'Stream updates instead', { 'src/rates.ts': 'stream' });
    expect(section(await app.onlyNote(), 'Key Decisions')).toContain(
      'Reverted “Poll for rates”, then “Stream updates instead”',
    );
  });

  it('leave out a revert that only unrelated work followed', async () => {
    const app = reverted();
    app.commit('10T09:40', 'Add a logo', { 'logo.txt': 'x' });
    expect(section(await app.onlyNote(), 'Key Decisions')).not.toContain('Reverted');
  });
});

describe('known issues', () => {
  async function issuesAfter(script, laterSubject) {
    const app = journal();
    app.commit('10T09:00', 'Add a logo');
    if (laterSubject) app.commit('10T10:00', laterSubject);
    app.session('10T09:10', script);
    return section(await app.onlyNote(), 'Known Issues');
  }
  const complain = (chat) => chat.user('The PDF export is broken on Windows.');

  it.each([
    ['a problem that nobody took up', (chat) => complain(chat).agent('Noted.'), 'PDF export'],
    [
      'a problem that other work passed by',
      (chat) => complain(chat).agent('Noted.').user('Make the logo blue').edit('logo.css', 'a', 'b'),
      'PDF export',
    ],
    [
      'work that was put off',
      (chat) => chat.user('Make the logo blue. The dark theme is not done yet.').edit('logo.css', 'a', 'b'),
      'dark theme',
    ],
    [
      'one word that is not done',
      (chat) => chat.user('Pagination is not done yet').agent('Noted.'),
      'Pagination',
    ],
    [
      'a problem in Korean',
      (chat) => chat.user('윈도우에서 PDF 내보내기가 아직도 안 돼요').agent('네.'),
      '내보내기',
    ],
  ])('hold %s', async (_, script, words) => expect(await issuesAfter(script)).toContain(words));

  it.each([
    [
      'the agent mended',
      (chat) => complain(chat).edit('src/export/pdf.ts', 'a', 'b').commit('Escape paths', 'abc1234'),
    ],
    ['the user called off', (chat) => complain(chat).agent('Try a restart.').user('ok, it works now')],
    ['a later commit mended', (chat) => complain(chat).agent('Noted.'), 'Fix PDF export on Windows'],
    ['only the agent named', (chat) => chat.user('Make the logo blue').agent('The PDF export is broken.')],
    ['was only a question', (chat) => chat.user('What happens when the export fails?').agent('It retries.')],
  ])('leave out a problem that %s', async (_, script, subject) =>
    expect(await issuesAfter(script, subject)).toBeUndefined(),
  );

  it('hold a TODO that the block left, and not one that it removed again', async () => {
    const app = journal();
    app.commit('10T09:00', 'Add a cache', { 'cache.ts': '// TODO: lock\n// FIXME: leaks\n' });
    app.commit('10T09:30', 'Lock the cache', { 'cache.ts': '// FIXME: leaks\n' });
    expect(section(await app.onlyNote(), 'Known Issues')).toMatch(/^- `FIXME: leaks` \(`cache.ts:\d`\)$/);
  });
});
