import {
  type Attribution,
  CATEGORY_NAMES,
  type Decision,
  type Quotation,
} from '../../analysis/decisions/decision';
import { blockQuote, codeSpan, inline, webLink } from '../../text/quote';
import { renderPage } from '../../text/template';
import { listSome, oneLine, shownTitle } from '../../text/wording';
import type { Calendar } from '../../time/calendar';
import { blockIdOf, messageHashes, PAGE_TYPES } from './coverage';
import type { CrossReferences, OutcomeCommit } from './cross-references';
import { tagsFor } from './entries';
import type { Evidence } from './plan';
import text from './record.md?raw';

const MOST_FILES = 6;
const ESCAPED_BOLD = /\\\*\\\*([^*\s](?:[^*]{0,200}[^*\s\\])?)\\\*\\\*/g;

export const ATTRIBUTION_NAMES: Readonly<Record<Attribution, string>> = {
  'user-directed': 'You directed this',
  'user-rejected': 'You rejected a proposal',
  'user-feedback': 'You corrected the course',
  'claude-proposed': 'Claude proposed this, you approved',
  'claude-autonomous': 'Claude decided alone',
};

/** A decision as the templates see it: safe Markdown, and empty where there is no evidence. */
type EntryView = ReturnType<typeof entryView>;

export function entryView(decision: Decision, references: CrossReferences, calendar: Calendar) {
  const { quote, choice, context, rationale, result, options, technologies, files } = decision;
  const commits = references.commitsOf(decision).map((commit) => commitLine(commit, calendar));
  const isNews = (quotation?: Quotation) => quotation && oneLine(quotation.text) !== oneLine(quote.text);
  const isChoiceListed = options.some(({ chosen, text }) => chosen && text === choice?.text);
  return {
    title: inline(shownTitle(decision)),
    date: calendar.dayOf(decision.time),
    time: calendar.clockOf(decision.time),
    session: codeSpan(decision.session.slice(0, 8)),
    category: CATEGORY_NAMES[decision.category],
    attribution: decision.attribution,
    whoDecided: ATTRIBUTION_NAMES[decision.attribution],
    quote: blockQuote(quote.text),
    speaker: speakerOf(quote),
    choice: isNews(choice) && !isChoiceListed ? said(choice) : '',
    context: isNews(context) ? said(context) : '',
    rationale: said(rationale),
    hasOptions: options.length > 0,
    options: options.map((option) => ({ option: said(option), chosen: option.chosen })),
    hasOutcome: commits.length > 0 || result !== undefined,
    commits,
    result: said(result),
    hasDetails: technologies.length + files.length > 0,
    technologies: technologies.map(inline).join(', '),
    files: listSome(files, MOST_FILES, codeSpan),
    reverses: references.reverses(decision),
    reversedBy: references.reversedBy(decision),
    note: references.noteLink(decision),
    turn: references.turnLink(decision),
    blockId: `^${blockIdOf(decision)}`,
  };
}

export const speakerOf = ({ speaker }: Quotation): string => (speaker === 'user' ? 'you' : 'Claude');

/** `“It is slow.” (you)` */
export function said(quotation: Quotation | undefined): string {
  if (!quotation) return '';
  const words = inline(quotation.text);
  // The agent writes Markdown, and its bold was meant as bold.
  const shown = quotation.speaker === 'agent' ? words.replace(ESCAPED_BOLD, '**$1**') : words;
  return `“${shown}” (${speakerOf(quotation)})`;
}

export function commitLine(commit: OutcomeCommit, calendar: Calendar): string {
  const { revert } = commit;
  const line = `${commitName(commit)} ${inline(commit.subject)}`.trim();
  return revert ? `${line}, **reverted** on ${calendar.dayOf(revert.time)} by ${commitName(revert)}` : line;
}

function commitName({ hash, url }: OutcomeCommit): string {
  const name = hash ? codeSpan(hash) : 'Commit:';
  return url ? webLink(name, url) : name;
}

export const EXAMPLE_ENTRY: EntryView = {
  title: 'Use SQLite instead of Postgres',
  date: '2026-03-14',
  time: '14:05',
  session: '`0a1b2c3d`',
  category: CATEGORY_NAMES.TS,
  attribution: 'user-rejected',
  whoDecided: ATTRIBUTION_NAMES['user-rejected'],
  quote: '> No, use SQLite instead, because it needs no server.',
  speaker: 'you',
  choice: '“Keep orders in SQLite” (Claude)',
  context: '“Orders are lost on restart.” (you)',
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
  decision: Decision,
  { project, calendar }: Evidence,
  references: CrossReferences,
): string {
  const view = entryView(decision, references, calendar);
  const commits = references.commitsOf(decision);
  const hashes = commits.flatMap(({ hash }) => hash ?? []);
  const isReverted = commits.length > 0 && commits.every(({ revert }) => revert);
  const standing = isReverted ? 'reverted' : 'accepted';
  return renderPage(template, view, {
    type: PAGE_TYPES.decision,
    title: shownTitle(decision),
    date: view.date,
    project: project.slug,
    status: view.reversedBy ? 'superseded' : standing,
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
