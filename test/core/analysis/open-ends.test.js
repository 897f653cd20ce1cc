import { describe, expect, it } from 'vitest';
import { analyse } from '../../../src/core/analysis/analyse';
import { describeOpenEnd, stillOpen } from '../../../src/core/analysis/work/still-open';
import { sessionOf } from '../../builders/session';
import { transcript } from '../../builders/transcript';

const at = (time) => Date.parse(`2026-03-${time}:00Z`);
const factsOf = (start, script) =>
  analyse({
    session: sessionOf(script(transcript({ id: start, start: at(start) }).user('Add the exports'))),
  });
const commit = (time, subject, ...paths) => ({
  time: at(time),
  subject,
  files: paths.map((path) => ({ path })),
});
const FIRST = commit('01T09:00', 'Start', 'pdf.ts', 'src/csv.ts');
const openIn = (sessions, commits = [], time = Infinity) =>
  stillOpen(sessions, [FIRST, ...commits])(time).map(describeOpenEnd);
const leftBy = (script) => openIn([factsOf('10T09:00', script)]);

const list = (chat, tasks) =>
  chat.call('TodoWrite', { todos: Object.entries(tasks).map(([content, status]) => ({ content, status })) });
const fonts = (chat) => list(chat, { 'Write CSV rows': 'completed', 'Embed fonts in the PDF': 'pending' });
const FONTS = 'Open on the agent’s task list: “Embed fonts in the PDF”';
const failing = (chat) => chat.fail('npm test', '2 tests failed');
const FAILING = 'The last check failed: npm test';

describe('a session leaves open', () => {
  it.each([
    ['a task', fonts, FONTS],
    ['a failed check', failing, FAILING],
    ['a failure that a pipe hides', (chat) => chat.bash('cd web && npm test | tail', '1 failed'), FAILING],
    [
      'the edits after its last commit',
      (chat) => chat.write('csv.ts', 'a').commit('Add CSV').write('pdf.ts', 'b').write('.env', 'c'),
      'Edited and not committed: pdf.ts',
    ],
    [
      'new code beside its like, without the files that Git may be meant to ignore',
      (chat) =>
        chat.write('src/ofx.ts', 'a').write('src/plan.md', 'b').write('probe.ts', 'c').write('out/a.ts', 'd'),
      'Edited and not committed: src/ofx.ts',
    ],
    [
      'what the agent calls unfinished',
      (chat) => chat.agent('CSV works. The PDF page breaks are not implemented yet.'),
      'The agent said: “The PDF page breaks are not implemented yet.”',
    ],
    [
      'the list under such a heading',
      (chat) =>
        chat.agent(
          '## Still open\n\n- Page numbers in the PDF footer\n\n## Done\n\n- Quoted CSV cell values',
        ),
      'The agent said: “Page numbers in the PDF footer”',
    ],
    [
      'the next step',
      (chat) => chat.agent('CSV works. Next: embed the PDF fonts.'),
      'The agent said: “Next: embed the PDF fonts.”',
    ],
    [
      'the same in Korean',
      (chat) => chat.agent('PDF 글꼴 포함 기능은 아직 구현되지 않았습니다.'),
      'The agent said: “PDF 글꼴 포함 기능은 아직 구현되지 않았습니다.”',
    ],
    [
      'a problem that the user put off',
      (chat) =>
        chat.user('The PDF footer is broken on narrow landscape pages. Leave it for later.').agent('Noted.'),
      'You said: “The PDF footer is broken on narrow landscape pages.”',
    ],
    [
      'a problem that was the last word',
      (chat) => chat.agent('Done.').user('The PDF footer is broken.'),
      'You said: “The PDF footer is broken.”',
    ],
  ])('%s', (_, script, expected) => expect(leftBy(script)).toEqual([expected]));
});

describe('a session does not leave open', () => {
  it.each([
    ['a list that the work has outrun', (chat) => fonts(chat).write('pdf.ts', 'a').commit('Add PDF')],
    ['a check that passed later', (chat) => failing(chat).bash('npm test', '9 passed')],
    ['a check that an edit followed', (chat) => failing(chat).write('pdf.ts', 'a').commit('Mend PDF')],
    ['a check that could not run', (chat) => chat.fail('pytest', 'sh: pytest: command not found', 127)],
    ['a search for the word "test"', (chat) => chat.fail('grep -r test src', '')],
    ['a file that it removed again', (chat) => chat.write('probe.ts', 'a').bash('rm probe.ts')],
    ['edits that it stashed', (chat) => chat.write('pdf.ts', 'a').bash('git stash')],
    [
      'what the agent said on the way',
      (chat) => chat.agent('The PDF page breaks are not implemented yet.').read('a').agent('Done.'),
    ],
    ['a next step without a subject', (chat) => chat.agent('Next: review the changes, commit and push.')],
    ['words that point back', (chat) => chat.agent('That second landscape variant is not implemented yet.')],
    [
      'a task that it went on with and reported',
      (chat) => list(chat, { 'Embed fonts in the PDF': 'in_progress' }).bash('make fonts').agent('Embedded.'),
    ],
    ['a request', (chat) => chat.agent('Done.').user('Show a banner when the PDF export is broken.')],
    ['a next step that is none', (chat) => chat.agent('Next: nothing, all three export formats work.')],
    [
      'a problem that the agent looked into',
      (chat) => chat.user('The PDF footer is broken.').read('a').agent('Ok.'),
    ],
  ])('%s', (_, script) => expect(leftBy(script)).toEqual([]));

  it('edits where there is no repository', () => {
    expect(
      stillOpen([factsOf('10T09:00', (chat) => chat.write('pdf.ts', 'a'))], undefined)(Infinity),
    ).toEqual([]);
  });
});

describe('an open end', () => {
  it('keeps its id while its session grows', () => {
    const idAfter = (script) => factsOf('10T09:00', script).openEnds[0].id;
    expect(idAfter((chat) => fonts(fonts(chat).user('Why fonts?')))).toBe(idAfter(fonts));
  });

  it.each([
    ['a commit on its subject', fonts, FONTS, [], [commit('11T09:00', 'feat: embed PDF fonts')]],
    [
      'a task completed in another session',
      fonts,
      FONTS,
      [factsOf('11T09:00', (chat) => list(chat, { 'Embed the PDF fonts': 'completed' }))],
      [],
    ],
    [
      'a later run of its check',
      failing,
      FAILING,
      [factsOf('11T09:00', (chat) => chat.bash('pnpm run test', 'ok'))],
      [],
    ],
    [
      'its own session, the next day',
      (chat) => list(fonts(chat).at(at('11T09:00')).user('go on'), { 'Embed fonts in the PDF': 'completed' }),
      FONTS,
      [],
      [],
    ],
  ])('stands until it is closed by %s', (_, script, text, later, commits) => {
    const sessions = [factsOf('10T09:00', script), ...later];
    expect(openIn(sessions, commits, at('10T08:00'))).toEqual([]);
    expect(openIn(sessions, commits, at('10T12:00'))).toEqual([text]);
    expect(openIn(sessions, commits)).toEqual([]);
  });

  it('outlasts work on something else', () => {
    const session = factsOf('10T09:00', (chat) => failing(fonts(chat).write('pdf.ts', 'a')));
    expect(openIn([session], [commit('11T09:00', 'Add a logo', 'logo.svg')])).toEqual([
      FONTS,
      'Edited and not committed: pdf.ts',
      FAILING,
    ]);
  });

  it('is no edit that was committed by hand', () => {
    const session = factsOf('10T09:00', (chat) => chat.write('src/pdf.ts', 'a'));
    expect(openIn([session], [commit('11T09:00', 'wip', 'src/pdf.ts')], at('10T12:00'))).toEqual([]);
  });
});
