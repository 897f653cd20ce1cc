import { titleOf } from '../../analysis/conversation/title';
import type { Attribution } from '../../analysis/decisions/decision';
import type { ToldStory } from '../../analysis/refinement/prose';
import { MEASURE } from '../../analysis/stories/find';
import { sumBy } from '../../collections';
import { parseSubject } from '../../history/subject';
import { countShared, keywords } from '../../language/meaning';
import { ownSentences } from '../../language/prose';
import { technologiesIn, technologiesOfFiles } from '../../language/technologies';
import { blockQuote, codeSpan, inline } from '../../text/quote';
import { renderPage } from '../../text/template';
import { listSome, plural } from '../../text/wording';
import { citedText } from '../notes/citations';
import { PAGE_TYPES, storyMarks } from './coverage';
import type { CrossReferences } from './cross-references';
import { type Entry, tagsFor } from './entries';
import { commitLine, commitSaid, entryView, EXAMPLE_ENTRY, said } from './entry-view';
import { areReverted, commitExplanation, type OutcomeCommit } from './outcomes';
import type { DecisionPlan, Evidence } from './plan';
import text from './star.md?raw';
import { type Account, describeGaps } from './stories';

const MOST = { actions: 4, passedOver: 3, keywords: 12, commits: 5, files: 4 };
const SHARED_BRANCH = /^(main|master|trunk|dev|develop|development|staging|next|HEAD)$/;

const VERBS: Readonly<Record<Attribution, string>> = {
  'user-directed': 'Decided',
  'user-rejected': 'Pushed back',
  'user-feedback': 'Redirected',
  'claude-proposed': 'Approved',
  'claude-autonomous': 'Left to the agent',
};

export function renderStar(
  template: string,
  stories: readonly Account[],
  { evidence, gaps }: DecisionPlan,
  references: CrossReferences,
): string {
  const { project, calendar, now } = evidence;
  const view = {
    project: inline(project.slug),
    stories: stories.map((story, index) => ({
      number: index + 1,
      ...storyView(story, evidence, references),
    })),
    leftOut: gaps.length > 0 ? `Work on ${plural(gaps.length, 'other problem')}: ${describeGaps(gaps)}.` : '',
  };
  return renderPage(template, view, {
    date: calendar.dayOf(now),
    type: PAGE_TYPES.star,
    tags: tagsFor(PAGE_TYPES.star, project.slug),
    status: 'draft',
    source: PAGE_TYPES.log,
    project: project.slug,
    stories: stories.flatMap(storyMarks),
  });
}

function storyView(story: Account, evidence: Evidence, references: CrossReferences) {
  const { source, symptom, error, task, cause, fix, actions, told } = story;
  const { agent } = source;
  const titles = actions.map(({ decision }) => decision.title);
  const sentences = Object.values(told?.parts ?? {}).flat();
  const subject = [
    cause?.text,
    fix?.text,
    ...titles,
    symptom?.text,
    error,
    ...sentences.map(({ text }) => text),
  ].join('\n');
  const commits = onSubject(references.commitsOf({ ...story, session: source.id }), subject);
  const decided = actions.slice(0, MOST.actions).map((entry) => actionView(entry, evidence, references));
  const explanation = cause?.source === 'commit' ? '' : commitSaid(commitExplanation(commits, subject));
  const isUndone = areReverted(commits) || decided.some(({ status }) => status !== 'accepted');
  const results = isUndone ? [] : story.results;
  const { title, whose } = headingOf(story, commits);
  return {
    title: inline(title),
    told: told ? toldView(told, references.questPath(source.id)) : undefined,
    retold: told ? blockQuote(sentences.map(({ text }) => text).join(' ')) : '',
    setting: settingOf(story, evidence, references),
    situation: symptom?.speaker === 'user' ? blockQuote(symptom.text) : '',
    background: symptom?.speaker === 'agent' ? said(symptom, agent) : '',
    error: codeSpan(error ?? ''),
    task: task ? said(task, agent) : `${inline(title)} (${whose})`,
    attempts: story.attempts.map(({ tried, verdict }) => ({
      tried: said(tried, agent),
      verdict: said(verdict, agent),
    })),
    cause: said(cause, agent),
    actions: decided,
    otherDecisions: Math.max(0, actions.length - MOST.actions),
    fix: said(fix, agent),
    explanation: decided.some(({ rationale }) => rationale === explanation) ? '' : explanation,
    edited: listSome(story.files, MOST.files, codeSpan),
    figures: figuresOf(commits),
    commits: commits.slice(0, MOST.commits).map((commit) => commitLine(commit, evidence.calendar)),
    results: results.map((result) => said(result, agent)),
    needsMetrics:
      ![...results, ...(told?.parts.result ?? [])].some((result) => MEASURE.test(result.text)) &&
      !areCounted(commits),
    keywords: keywordsOf(story, subject).map(inline).join(', '),
  };
}

/** Other work is often committed in the same breath. A lone commit may be worded in another language. */
function onSubject(commits: readonly OutcomeCommit[], subject: string): readonly OutcomeCommit[] {
  const words = keywords(subject);
  if (commits.length === 1) return commits;
  return commits.filter((commit) => countShared(keywords(commit.subject), words) >= 2);
}

/** A commit or a plan names the work best. One that the user made by hand may hold much else. */
function headingOf(
  { told, plan, symptom, error, commits: made }: Account,
  commits: readonly OutcomeCommit[],
) {
  // A revert only clears the way.
  const commit = commits.find(({ subject }) => !subject.startsWith('Revert "')) ?? commits[0];
  if (told) return { title: told.title, whose: 'your model’s words' };
  if (commit && made.length > 0) {
    return { title: capitalised(parseSubject(commit.subject).text), whose: 'the commit’s words' };
  }
  if (plan) return { title: plan, whose: 'the plan’s words' };
  const [words = error ?? ''] = ownSentences(symptom?.text ?? '');
  // In "It builds, but no page loads" the fault comes second.
  return {
    title: titleOf(words.replace(/^.{0,60}, but /, '')),
    whose: symptom?.speaker === 'agent' ? 'the plan’s words' : 'your words',
  };
}

const capitalised = (words: string): string =>
  words.replace(/^\p{Ll}(?=\p{Ll}* )/u, (letter) => letter.toUpperCase());

function keywordsOf({ files, programs, actions }: Account, subject: string): string[] {
  const names = [
    ...technologiesOfFiles(files),
    ...technologiesIn(
      [subject, ...actions.map(({ decision }) => decision.quote.text), ...programs].join('\n'),
    ),
  ];
  return [...new Set(names)].slice(0, MOST.keywords);
}

const toldView = ({ parts }: ToldStory, questPath: string | undefined) => ({
  situation: citedText(parts.situation, questPath),
  task: citedText(parts.task, questPath),
  action: citedText(parts.action, questPath),
  result: citedText(parts.result, questPath),
});

function settingOf(story: Account, { project, calendar }: Evidence, references: CrossReferences): string {
  const { source, time, messages } = story;
  const branch = source.branches.findLast((name) => !SHARED_BRANCH.test(name));
  const place =
    inline(project.slug) + (branch && source.branches.length === 1 ? `, branch ${codeSpan(branch)}` : '');
  const links = [
    references.noteLink({ session: source.id, time }, 'note'),
    ...messages.slice(0, 1).map(({ turn }) => references.turnLink({ session: source.id, turn })),
  ].filter(Boolean);
  return `On ${place}, ${calendar.dayOf(time)}${links.length > 0 ? ` (${links.join(', ')})` : ''}.`;
}

function actionView(entry: Entry, { calendar }: Evidence, references: CrossReferences) {
  const { decision, source } = entry;
  const view = entryView(entry, references, calendar);
  const { options } = decision;
  const passedOver = options.some(({ chosen }) => chosen) ? options.filter(({ chosen }) => !chosen) : [];
  return {
    ...view,
    verb: VERBS[decision.attribution],
    passedOver: listSome(
      passedOver.map((option) => said(option, source.agent)),
      MOST.passedOver,
    ),
    sources: [view.titleBy, references.pageLink(decision, 'page'), view.turn].filter(Boolean).join(', '),
  };
}

/** A sum over some of the commits would pass for the sum over all. */
const areCounted = (commits: readonly OutcomeCommit[]): boolean =>
  commits.length > 0 && commits.every(({ files }) => files);

function figuresOf(commits: readonly OutcomeCommit[]): string {
  if (commits.length === 0) return '';
  const count = plural(commits.length, 'commit');
  if (!areCounted(commits)) return count;
  const changes = commits.flatMap(({ files }) => files ?? []);
  const lines = (side: 'added' | 'removed') => sumBy(changes, (change) => change[side]);
  const files = plural(new Set(changes.map(({ path }) => path)).size, 'file');
  return `${count} changed ${files}: ${plural(lines('added'), 'line')} added, ${plural(lines('removed'), 'line')} removed`;
}

const exampleStory: ReturnType<typeof storyView> = {
  title: 'Keep orders across restarts',
  setting: 'On shop, 2026-03-14.',
  situation: '> Orders are lost on restart.',
  background: '“Orders are held in memory only.” (Claude’s plan)',
  error: '`Error: no such order`',
  task: '“Keep orders across restarts.” (you)',
  attempts: [{ tried: '“Added a save on exit.” (Claude)', verdict: '“They are still lost.” (you)' }],
  cause: '“The process is killed before it can save.” (Claude)',
  actions: [
    { ...EXAMPLE_ENTRY, verb: 'Pushed back', passedOver: '“Postgres” (Claude)', sources: 'your words' },
  ],
  otherDecisions: 2,
  fix: '“Each order is now written as it arrives.” (Claude)',
  explanation: '“A kill gives no time to save.” (commit `4e1f9ab`)',
  edited: '`src/store.ts`',
  figures: '1 commit changed 3 files: 120 lines added, 8 lines removed',
  commits: EXAMPLE_ENTRY.commits,
  results: [EXAMPLE_ENTRY.result],
  needsMetrics: false,
  told: {
    situation: 'Orders were lost on restart. (T1)',
    task: 'I had to keep them without a server. (T3)',
    action: 'I moved them to SQLite. (T3)',
    result: 'They now survive a restart. (4e1f9ab)',
  },
  retold: '> Orders were lost on restart, so I moved them to SQLite.',
  keywords: 'TypeScript, SQLite',
};

export const STAR_TEMPLATE = {
  text,
  example: {
    project: 'shop',
    stories: [{ number: 1, ...exampleStory }],
    leftOut: 'Work on 1 other problem: no stated symptom (1).',
  },
};
