import { describe, expect, it } from 'vitest';
import { journal, lines, march, section } from '../../builders/journal';

/** A morning with one commit, which `script` may add to. */
function morning(script = (chat) => chat, message = 'Add the importer') {
  const app = journal();
  const hash = app.commit('10T09:05', message, { 'src/import.ts': lines(9) });
  app.session('10T09:00', (chat) =>
    script(
      chat.user('Read bank statements for me').write('src/import.ts', 'x').commit('Add the importer', hash),
    ),
  );
  return app;
}

describe('a note', () => {
  it('gives a commit’s own reason beside the request', async () => {
    const app = morning(
      undefined,
      'Add the importer\n\nTyping each statement by hand was taking an evening a month.',
    );
    expect(await app.onlyNote()).toMatch(
      / {2}- You asked: “Read bank.*\n {2}- Commit message: “Typing each statement/,
    );
  });

  it.each(['Go ahead with the remaining tasks and push', 'Can you move this to the shared folder?'])(
    'does not give “%s” as the request behind a commit',
    async (request) => {
      const app = journal();
      const hash = app.commit('10T09:05', 'Add the importer', { 'src/import.ts': lines(9) });
      app.session('10T09:00', (chat) =>
        chat.user(request).write('src/import.ts', 'x').commit('Add the importer', hash),
      );
      expect(await app.onlyNote()).not.toContain('You asked');
    },
  );

  it('links a pull request', async () => {
    const url = 'https://github.com/acme/ledger/pull/7';
    const app = morning((chat) => chat.bash('gh pr create --title "Import statements"', url));
    expect(await app.onlyNote()).toContain(`- [Pull request 7](${url}): Import statements`);
  });

  it('has a line for a session of that day without a commit', async () => {
    const app = morning();
    const id = app.session('10T18:00', (chat) =>
      chat.user('Explain how refunds are taxed').agent('Like so.'),
    );
    const note = await app.onlyNote();
    expect(note).toMatch(/Without a Commit\n\n- “Explain how refunds are taxed” · .*18:00/);
    expect(note).toMatch(new RegExp(`^sessions: .*${id}`, 'm'));
  });

  it('lists what was open when its block ended, though the next day closed it', async () => {
    const app = morning((chat) =>
      chat
        .at(march('10T09:10'))
        .call('TodoWrite', {
          todos: ['Parse OFX dates', 'Skip blank rows'].map((content) => ({ content, status: 'pending' })),
        })
        .fail('npm test', '2 tests failed')
        .at(march('11T09:00'))
        .user('go on')
        .write('src/import.ts', 'y')
        .bash('npm test', '9 passed'),
    );
    expect(section(await app.onlyNote(), 'Known Issues').replace(/ \(\[\[.*/g, '')).toBe(
      '- Open on the agent’s task list: “Parse OFX dates”, “Skip blank rows”\n- The last check failed: `npm test`',
    );
  });

  it('lists no failed check that a commit by hand followed in the block', async () => {
    const app = journal();
    app.session('10T09:10', (chat) => chat.user('Try the importer').fail('npm test', '2 tests failed'));
    app.commit('10T09:30', 'Tidy up');
    expect(section(await app.onlyNote(), 'Known Issues')).toBeUndefined();
  });

  it('lists no TODO of vendored or generated code', async () => {
    const app = journal();
    const todo = '// TODO: handle leap years\n';
    app.commit('10T09:00', 'Add dates', { 'third_party/dates.js': todo, 'src/api.generated.ts': todo });
    expect(section(await app.onlyNote(), 'Known Issues')).toBeUndefined();
  });
});
