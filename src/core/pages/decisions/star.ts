import type { Attribution, Decision } from '../../analysis/decisions/decision';
import type { Brief } from '../../analysis/work/brief';
import { sumBy } from '../../collections';
import { kindOf, parseSubject } from '../../history/subject';
import { countShared, keywords } from '../../language/meaning';
import { technologiesIn } from '../../language/technologies';
import { blockQuote, codeSpan, inline } from '../../text/quote';
import { renderPage } from '../../text/template';
import { plural, shownTitle } from '../../text/wording';
import { type Calendar, describeDays } from '../../time/calendar';
import { PAGE_TYPES } from './coverage';
import { type CrossReferences, distinct, type OutcomeCommit } from './cross-references';
import { byTime, frequencies, tagsFor, technologiesOf } from './entries';
import { commitLine, entryView, EXAMPLE_ENTRY, said } from './entry-view';
import type { Evidence } from './plan';
import text from './star.md?raw';
import { featureBranchOf, type Story } from './stories';

const MOST = { passedOver: 3, keywords: 12, commits: 5, reports: 2 };

const VERBS: Readonly<Record<Attribution, string>> = {
  'user-directed': 'Decided',
  'user-rejected': 'Pushed back',
  'user-feedback': 'Redirected',
  'claude-proposed': 'Approved',
  'claude-autonomous': 'Left to Claude',
};

export function renderStar(
  template: string,
  stories: readonly Story[],
  evidence: Evidence,
  references: CrossReferences,
): string {
  const { project, calendar, now } = evidence;
  const view = {
    project: inline(project.slug),
    stories: stories.map((story, index) => ({
      number: index + 1,
      ...storyView(story, evidence, references),
    })),
  };
  return renderPage(template, view, {
    date: calendar.dayOf(now),
    type: PAGE_TYPES.star,
    tags: tagsFor(PAGE_TYPES.star, project.slug),
    status: 'draft',
    source: PAGE_TYPES.log,
    project: project.slug,
  });
}

function storyView(story: Story, evidence: Evidence, references: CrossReferences) {
  const { opening, entries, actions } = story;
  const decisions = entries.map(({ decision }) => decision);
  const commits = distinct(
    entries.toSorted(byTime).flatMap(({ decision }) => references.commitsOf(decision)),
  );
  const title = titleOf(story, commits);
  const { situation, background } = opening.brief;
  const task = taskOf(opening.brief, title, decisions);
  return {
    title: inline(title),
    retold: retoldBy(decisions),
    setting: settingOf(story, evidence),
    situation: blockQuote(situation.join('\n')),
    background: background && `“${inline(background)}” (Claude’s plan)`,
    task: task.length > 0 ? blockQuote(task.join('\n')) : inline(title),
    actions: actions.map(({ decision }) => actionView(decision, evidence, references)),
    otherDecisions: entries.length - actions.length,
    ...resultView(decisions, commits, evidence.calendar),
    keywords: keywordsOf(story, commits).map(inline).join(', '),
  };
}

/** A session may open with an errand that has nothing to do with what it went on to decide. */
function taskOf({ situation, task }: Brief, title: string, decisions: readonly Decision[]): Brief['task'] {
  if (situation.length > 0) return task;
  const subject = [title, ...decisions.flatMap(({ title, quote }) => [title, quote.text])].flatMap(keywords);
  return countShared(keywords(task.join(' ')), subject) > 0 ? task : [];
}

/** The first words of a session seldom name its feature; a heading, a branch or a commit does. */
function titleOf({ opening, entries: [weightiest] }: Story, commits: readonly OutcomeCommit[]): string {
  const { goal, isHeading } = opening.brief;
  if (isHeading) return goal;
  const branch = featureBranchOf(opening)?.split('/').at(-1) ?? '';
  const words = branch.replace(/^([a-z]{2,10}-)?\d+[-_]/i, '').split(/[-_]/);
  const isTelling = words.length > 2 || (words.length === 2 && kindOf(words.join(' ')) !== 'other');
  const commit = commits.find(({ subject }) => kindOf(subject) !== 'revert');
  const named = isTelling ? words.join(' ') : commit && parseSubject(commit.subject).text;
  const title = named || (weightiest ? shownTitle(weightiest.decision) : goal);
  return title.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

function keywordsOf({ opening: { brief }, entries }: Story, commits: readonly OutcomeCommit[]): string[] {
  const around = [...brief.situation, ...brief.task, ...commits.map(({ subject }) => subject)];
  const names = [
    ...frequencies(entries, technologiesOf).map(([name]) => name),
    ...technologiesIn(around.join('\n')),
  ];
  return [...new Set(names)].slice(0, MOST.keywords);
}

/** A model's wording of the weightiest decision that has one. It stands beside the evidence, never in its place. */
function retoldBy(decisions: readonly Decision[]): string {
  const story = decisions.find((decision) => decision.story)?.story;
  return story
    ? blockQuote([story.situation, story.task, story.action, story.result ?? ''].join('\n\n'))
    : '';
}

function settingOf({ opening, entries }: Story, { project, calendar }: Evidence): string {
  const days = entries.map(({ decision }) => calendar.dayOf(decision.time)).sort();
  const sessions = new Set(entries.map(({ source }) => source));
  const branch = featureBranchOf(opening);
  const place = inline(project.slug) + (branch ? `, branch ${codeSpan(branch)}` : '');
  return `${plural(sessions.size, 'session')} on ${place}, ${describeDays({ since: days[0], until: days.at(-1) })}.`;
}

function actionView(decision: Decision, { calendar }: Evidence, references: CrossReferences) {
  const view = entryView(decision, references, calendar);
  const { options } = decision;
  const passedOver = options.some(({ chosen }) => chosen) ? options.filter(({ chosen }) => !chosen) : [];
  const sources = [references.pageLink(decision, 'page'), references.noteLink(decision, 'note'), view.turn];
  return {
    ...view,
    verb: VERBS[decision.attribution],
    passedOver: passedOver.slice(0, MOST.passedOver).map(said).join(', '),
    sources: sources.filter(Boolean).join(', ') || view.date,
  };
}

const exampleStory: ReturnType<typeof storyView> = {
  title: 'Keep orders across restarts',
  setting: '2 sessions on shop, 2026-03-14 to 2026-03-15.',
  situation: '> Orders are lost on restart.',
  background: '“Orders are held in memory only.” (Claude’s plan)',
  task: '> Keep orders across restarts.',
  actions: [
    { ...EXAMPLE_ENTRY, verb: 'Pushed back', passedOver: '“Postgres” (Claude)', sources: '2026-03-14' },
  ],
  otherDecisions: 2,
  figures: '1 commit changed 3 files: 120 lines added, 8 lines removed',
  commits: EXAMPLE_ENTRY.commits,
  results: [EXAMPLE_ENTRY.result],
  needsMetrics: false,
  retold: '> Orders were lost on restart, so I moved them to SQLite.',
  keywords: 'SQLite, Postgres',
};

export const STAR_TEMPLATE = {
  text,
  example: { project: 'shop', stories: [{ number: 1, ...exampleStory }] },
};

/** A number with a unit of time, size or change, or a count of tests. */
const METRIC = /\d ?(?:[%×秒초倍배]|(?:x|ms|s|sec|seconds|[kmg]i?b|(?:\w{1,20} )?tests)\b)/i;

/** A story's Result: what Git counted and what the agent reported. `decisions` come by rank. */
function resultView(decisions: readonly Decision[], commits: readonly OutcomeCommit[], calendar: Calendar) {
  const reports = decisions.flatMap(({ result }) => result ?? []);
  const measured = reports.filter(({ text }) => METRIC.test(text));
  const shown = measured.length > 0 ? measured : reports.slice(0, 1);
  return {
    figures: commits.length > 0 ? figuresOf(commits) : '',
    commits: commits.slice(0, MOST.commits).map((commit) => commitLine(commit, calendar)),
    results: [...new Set(shown.map(said))].slice(0, MOST.reports),
    needsMetrics: measured.length === 0 && !areCounted(commits),
  };
}

/** A sum over some of the commits would pass for the sum over all. */
const areCounted = (commits: readonly OutcomeCommit[]): boolean =>
  commits.length > 0 && commits.every(({ files }) => files);

function figuresOf(commits: readonly OutcomeCommit[]): string {
  const count = plural(commits.length, 'commit');
  if (!areCounted(commits)) return count;
  const changes = commits.flatMap(({ files }) => files ?? []);
  const lines = (side: 'added' | 'removed') => sumBy(changes, (change) => change[side]);
  const files = plural(new Set(changes.map(({ path }) => path)).size, 'file');
  return `${count} changed ${files}: ${plural(lines('added'), 'line')} added, ${plural(lines('removed'), 'line')} removed`;
}
