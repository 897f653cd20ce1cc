import type { Facts } from '../../analysis/analyse';
import { sumBy } from '../../collections';
import type { LeftTodo } from '../../history/todos';
import { AGENT_NAMES } from '../../session/session';
import { inline, tag, wikilink } from '../../text/quote';
import { renderPage } from '../../text/template';
import { plural, withCommas } from '../../text/wording';
import { hoursOf } from '../../time/calendar';
import { citationsFor } from './citations';
import type { Portion } from './coverage';
import type { Evidence, Work } from './evidence';
import type { NoteRecord } from './existing';
import { NOTE_FORMAT, NOTE_TYPE, recordProperties } from './identity';
import { keyDecisions, type PageFinder, planViews } from './key-decisions';
import { knownIssues } from './known-issues';
import { modelSummaryOf } from './model-summary';
import type { Theme } from './themes';
import type { NoteView } from './view';
import { asidesOf, commitView, namesFilesInline, workDone } from './work-done';

/** What every note of a run is written with. */
export interface PageSetup {
  readonly slug: string;
  readonly evidence: Evidence;
  readonly template: string;
  readonly pageOf: PageFinder;
}

/** What one note tells. */
interface NoteContent {
  readonly title: string;
  readonly work: Work;
  readonly themes: readonly Theme[];
  readonly todos: readonly LeftTodo[];
  readonly asides: readonly Work[];
  readonly continues: Portion['continues'];
  readonly record: Required<NoteRecord>;
}

/** PAI takes a smaller note for an empty one and moves it away. */
const FEWEST_BYTES = 400;
const UNFOLDED_SESSIONS = 5;

export function renderNote(content: NoteContent, setup: PageSetup): string {
  const { work, record, asides, continues } = content;
  const { slug, evidence, template } = setup;
  const tags = [...new Set([tag(slug) ?? `project-${slug.replace(/\D/g, '')}`, 'reconstructed'])];
  const view = { ...viewOf(content, setup), tags: `#${tags.join(' #')}` };
  const page = renderPage(template, view, {
    type: NOTE_TYPE,
    date: work.day,
    tags,
    sessions: [...new Set([work, ...asides].flatMap(({ sessions }) => sessions.map(({ id }) => id)))],
    continues: continues?.path && wikilink(continues.path, ''),
    ...recordProperties(record, evidence.calendar),
    questlog_format: NOTE_FORMAT,
  });
  return atLeastFewestBytes(page, view);
}

function viewOf(
  { title, work, themes, todos, record, asides, continues }: NoteContent,
  { evidence, pageOf, slug }: PageSetup,
): Omit<NoteView, 'tags'> {
  const cite = citationsFor(evidence, work.day);
  const issues = knownIssues(work, todos, evidence, cite);
  const done = workDone(work, themes, evidence, cite);
  const decisions = keyDecisions(work, done, evidence, cite, pageOf);
  const plans = planViews(work, cite);
  const pullRequests = work.pullRequests.map((request) => ({
    text: [cite.pullRequest(request), inline(request.title ?? '')].filter(Boolean).join(': '),
    source: cite.turn(request),
  }));
  const asideItems = asidesOf(asides, cite);
  const isNamingAgents = work.sessions.some(({ agent }) => agent !== 'claude');
  const agents = isNamingAgents
    ? [...new Set(work.sessions.map(({ agent }) => AGENT_NAMES[agent]))].sort()
    : [];
  const isLinked = done.some(({ items }) =>
    items.some(({ details, reason }) => `${details}${reason}`.includes('.quest#')),
  );
  const told = modelSummaryOf(work);
  const gitOnly = work.sessions.length === 0;
  const sessions = work.sessions
    .flatMap(({ questPath, goal, times, agent }) => {
      const by = agents.length > 1 ? ` · ${AGENT_NAMES[agent]}` : '';
      return questPath ? [{ start: times[0] ?? 0, link: wikilink(questPath, goal) + by }] : [];
    })
    .sort((a, b) => a.start - b.start)
    .map(({ start, link }) => ({ time: cite.when(start), link }));
  return {
    title: inline(title),
    project: inline(slug),
    date: work.day,
    hours: hoursOf(record.span, evidence.calendar),
    figures: figuresOf(work),
    sources: sourcesOf(work),
    gitOnly,
    promptsOnly: work.sessions.some(({ origin }) => origin === 'history'),
    agents: agents.join(' and '),
    continues: continues?.path ? wikilink(continues.path, continues.name) : inline(continues?.name ?? ''),
    summary: told.paragraphs,
    modelWritten:
      told.paragraphs.length > 0
        ? `${title === told.title ? 'The title and summary are' : 'The summary is'} model-written.`
        : '',
    themes: done,
    hasPullRequests: pullRequests.length > 0,
    pullRequests,
    hasAsides: asideItems.length > 0,
    asides: asideItems,
    hasFiles: !namesFilesInline(work),
    commits: work.changes.map(({ commit }) => commitView(commit, cite)),
    hasDecisions: gitOnly || decisions.length > 0 || plans.length > 0,
    decisions,
    plans,
    hasIssues: issues.length > 0,
    issues,
    hasSessions: sessions.length > (isLinked ? 1 : 0),
    manySessions: sessions.length > UNFOLDED_SESSIONS,
    sessions,
  };
}

function figuresOf({ changes, sessions }: Work): string {
  const files = changes.flatMap(({ commit }) => (commit.files ?? []).map((file) => ({ ...file, commit })));
  const total = (side: 'added' | 'removed') => withCommas(sumBy(files, (file) => file[side]));
  const paths = new Set(files.map(({ commit, path }) => `${commit.repository}\0${path}`));
  return [
    changes.length > 0 ? plural(changes.length, 'commit') : 'no commits',
    ...(paths.size > 0 ? [`${plural(paths.size, 'file')} (+${total('added')} −${total('removed')})`] : []),
    ...(sessions.length > 0 ? [plural(sessions.length, 'session')] : []),
  ].join(' · ');
}

function sourcesOf({ changes, sessions }: Work): string {
  const has = (origin: Facts['origin']) => sessions.some((session) => session.origin === origin);
  return [
    has('transcript') && 'JSONL',
    has('history') && 'prompt history',
    changes.length > 0 && 'git history',
  ]
    .filter(Boolean)
    .join(' + ');
}

/** Only a user's own template can come out this short. */
function atLeastFewestBytes(page: string, { project, date, hours, figures, sources }: NoteView): string {
  if (new TextEncoder().encode(page).length >= FEWEST_BYTES) return page;
  const account = `This note records the work on ${project} on ${date}, ${hours}: ${figures}.`;
  return `${page}\n${account} Questlog reconstructed it from ${sources}; its properties name the sessions and commits that it covers.\n`;
}
