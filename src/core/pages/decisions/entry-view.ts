import { type Attribution, CATEGORY_NAMES, type Quotation } from '../../analysis/decisions/decision';
import { type Agent, SPEAKER_NAMES } from '../../session/session';
import { blockQuote, codeSpan, inline, webLink } from '../../text/quote';
import { renderPage } from '../../text/template';
import { listSome, oneLine, shownTitle } from '../../text/wording';
import type { Calendar } from '../../time/calendar';
import { blockIdOf, messageHashes, PAGE_TYPES } from './coverage';
import type { CrossReferences } from './cross-references';
import { type Entry, tagsFor } from './entries';
import { commitExplanation, type OutcomeCommit } from './outcomes';
import type { Evidence } from './plan';
import text from './record.md?raw';

const MOST_FILES = 6;
const ESCAPED_BOLD = /\\\*\\\*([^*\s](?:[^*]{0,200}[^*\s\\])?)\\\*\\\*/g;

export function whoDecided({ decision, source }: Entry): string {
  const agent = SPEAKER_NAMES[source.agent];
  const names: Record<Attribution, string> = {
    'user-directed': 'You directed this',
    'user-rejected': 'You rejected a proposal',
    'user-feedback': 'You corrected the course',
    'claude-proposed': `${agent} proposed this, you approved`,
    'claude-autonomous': `${agent} decided alone`,
  };
  return names[decision.attribution];
}

export function whoseTitle({ decision, source }: Entry): string {
  const owners = {
    user: 'your',
    agent: `${SPEAKER_NAMES[source.agent]}’s`,
    plan: 'the plan’s',
    commit: 'the commit’s',
  };
  return `${decision.modelWritten ? 'your model’s' : owners[decision.titleBy]} words`;
}

/** A decision as the templates see it: safe Markdown, and empty where there is no evidence. */
type EntryView = ReturnType<typeof entryView>;

export function entryView(entry: Entry, references: CrossReferences, calendar: Calendar) {
  const { decision, source } = entry;
  const { agent } = source;
  const { quote, choice, context, rationale, options, technologies, files } = decision;
  const commits = references.commitsOf(decision);
  const { status, replacedBy } = references.standingOf(decision);
  // "It works now" was true only until the work was undone.
  const result = status === 'accepted' ? decision.result : undefined;
  const subject = [decision.title, choice?.text ?? quote.text].join('\n');
  const isNews = (quotation?: Quotation) => quotation && oneLine(quotation.text) !== oneLine(quote.text);
  const isChoiceListed = options.some(({ chosen, text }) => chosen && text === choice?.text);
  return {
    title: inline(shownTitle(decision)),
    /** Unmarked, for use beside `titleBy`. */
    bareTitle: inline(decision.title),
    titleBy: whoseTitle(entry),
    status,
    wasUndone: status === 'superseded' && !replacedBy,
    date: calendar.dayOf(decision.time),
    time: calendar.clockOf(decision.time),
    session: codeSpan(decision.session.slice(0, 8)),
    sessionGoal: inline(source.goal),
    category: CATEGORY_NAMES[decision.category],
    attribution: decision.attribution,
    whoDecided: whoDecided(entry),
    quote: blockQuote(quote.text),
    speaker: speakerOf(quote, agent),
    choice: isNews(choice) && !isChoiceListed ? said(choice, agent) : '',
    context: isNews(context) ? said(context, agent) : '',
    reply: decision.reply?.text === decision.result?.text ? '' : said(decision.reply, agent),
    rationale: said(rationale, agent) || commitSaid(commitExplanation(commits, subject)),
    hasOptions: options.length > 0,
    options: options.map((option) => ({ option: said(option, agent), chosen: option.chosen })),
    hasOutcome: commits.length > 0 || result !== undefined,
    commits: commits.map((commit) => commitLine(commit, calendar)),
    result: said(result, agent),
    hasDetails: technologies.length + files.length > 0,
    technologies: technologies.map(inline).join(', '),
    files: listSome(files, MOST_FILES, codeSpan),
    reverses: references.reverses(decision),
    reversedBy: references.reversedBy(decision),
    note: references.noteLink(decision),
    turn: references.turnLink({ session: decision.session, turn: quote.turn }),
    blockId: `^${blockIdOf(decision)}`,
  };
}

export function speakerOf({ speaker, source }: Quotation, agent: Agent): string {
  if (speaker === 'user') return 'you';
  return source ? `${SPEAKER_NAMES[agent]}’s ${source}` : SPEAKER_NAMES[agent];
}

/** `“It is slow.” (you)` */
export function said(quotation: Quotation | undefined, agent: Agent): string {
  if (!quotation) return '';
  const words = inline(quotation.text);
  // The agent writes Markdown, and its bold was meant as bold.
  const shown = quotation.speaker === 'agent' ? words.replace(ESCAPED_BOLD, '**$1**') : words;
  return `“${shown}” (${speakerOf(quotation, agent)})`;
}

/** The same for words from a commit's message. */
export const commitSaid = (explanation: ReturnType<typeof commitExplanation>): string =>
  explanation ? `“${inline(explanation.text)}” (commit ${commitName(explanation.commit)})` : '';

export function commitLine(commit: OutcomeCommit, calendar: Calendar): string {
  const { revert, squashedInto } = commit;
  const whole = squashedInto ? ` (squashed into: ${inline(squashedInto)})` : '';
  const line = `${commitName(commit)} ${inline(commit.subject)}${whole}`.trim();
  return revert ? `${line}, **reverted** on ${calendar.dayOf(revert.time)} by ${commitName(revert)}` : line;
}

function commitName({ hash, url }: OutcomeCommit): string {
  const name = hash ? codeSpan(hash) : 'Commit:';
  return url ? webLink(name, url) : name;
}

export const EXAMPLE_ENTRY: EntryView = {
  title: 'Use SQLite instead of Postgres',
  bareTitle: 'Use SQLite instead of Postgres',
  titleBy: 'your words',
  status: 'accepted',
  wasUndone: false,
  date: '2026-03-14',
  time: '14:05',
  session: '`0a1b2c3d`',
  sessionGoal: 'Keep orders across restarts',
  category: CATEGORY_NAMES.TS,
  attribution: 'user-rejected',
  whoDecided: 'You rejected a proposal',
  quote: '> No, use SQLite instead, because it needs no server.',
  speaker: 'you',
  choice: '“Keep orders in SQLite” (Claude)',
  context: '“Orders are lost on restart.” (you)',
  reply: '“I’ll move the orders to SQLite.” (Claude)',
  rationale: '“because it needs no server” (you)',
  hasOptions: true,
  options: [{ option: '“Postgres” (Claude)', chosen: false }],
  hasOutcome: true,
  commits: ['`4e1f9ab` Store orders in SQLite'],
  result: '“All 12 tests pass.” (Claude)',
  hasDetails: true,
  technologies: 'SQLite, Postgres',
  files: '`src/store.ts`',
  reverses: '[[Questlog/shop/Decisions/2026-03-02 Use Postgres|Use Postgres]] (2026-03-02)',
  reversedBy: 'Go back to Postgres (2026-04-01)',
  note: '[[Notes/2026/03/0007 - 2026-03-14 - Orders|2026-03-14 - Orders]]',
  turn: '[[Questlog/shop/Quests/store-orders-0a1b2c3d.quest#T3|Turn T3]]',
  blockId: '^d-3f2a9c01be',
};

export const RECORD_TEMPLATE = { text, example: EXAMPLE_ENTRY };

/** One decision's own page, in the manner of an architecture decision record. */
export function renderRecord(
  template: string,
  entry: Entry,
  { project, calendar }: Evidence,
  references: CrossReferences,
): string {
  const { decision } = entry;
  const view = entryView(entry, references, calendar);
  const hashes = references.commitsOf(decision).flatMap(({ hash }) => hash ?? []);
  return renderPage(template, view, {
    type: PAGE_TYPES.decision,
    title: shownTitle(decision),
    date: view.date,
    project: project.slug,
    status: view.status,
    category: decision.category,
    attribution: decision.attribution,
    significance: Number(decision.significance.toFixed(1)),
    technologies: decision.technologies.length > 0 ? decision.technologies : undefined,
    commits: hashes.length > 0 ? hashes : undefined,
    tags: tagsFor('decision', project.slug),
    session: decision.session,
    decided_at: calendar.stampOf(decision.time),
    decision_id: decision.id,
    messages: messageHashes(decision),
  });
}
