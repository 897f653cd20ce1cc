import { OPEN_END_LABELS } from '../../analysis/work/still-open';
import { groupBy, sumBy } from '../../collections';
import { shortHash } from '../../history/commit';
import { parseSubject } from '../../history/subject';
import type { PullRequest } from '../../session/session';
import { baseName } from '../../text/file-name';
import { codeSpan, inline, webLink, wikilink } from '../../text/quote';
import { listSome, markIf, plural, shorten } from '../../text/wording';
import type { Calendar } from '../../time/calendar';
import { addressOf, citedText, quotation } from '../notes/citations';
import type { OpenItem, Place } from './left-off';
import { dayIn, type Period } from './period';
import { commitCount, describeSpent, figuresOf, type ProjectReview, type Review } from './review';
import { leadingCommits, type ShippedTheme } from './shipped';

export type Link = typeof wikilink;

/** How many lines of each kind a page has room for. Its projects share them, but each gets the least. */
const ROOM = {
  themes: { page: 12, least: 3 },
  pullRequests: { page: 5, least: 2 },
  decisions: { page: 5, least: 2 },
  open: { page: 4, least: 2 },
  sessions: { page: 3, least: 1 },
};
const NAMED_COMMITS = { page: 20, theme: 4 };
const MOST_SENTENCES = 2;
const QUIET_COMMITS = 20;
const LONGEST_LINE = 110;
/** A shorter session cost nothing worth reporting. */
const NOTABLE_MINUTES = 20;

/** One project's part of a review, as lines of safe Markdown. Without `link`, none leads into the vault. */
export function projectView(
  own: ProjectReview,
  { period, projects }: Review,
  { dayOf }: Calendar,
  link?: Link,
) {
  function roomFor(kind: keyof typeof ROOM): number {
    const share = own[kind].length / (sumBy(projects, (project) => project[kind].length) || 1);
    return Math.max(ROOM[kind].least, Math.round(ROOM[kind].page * share));
  }
  const cite = (path: string | undefined, time: number, turn?: string) =>
    link && path ? ` (${link(path, dayIn(period, dayOf(time)), turn)})` : '';
  const at = ({ questPath, time, turn }: Place) => cite(questPath, time, turn);

  const commitsOnPage = sumBy(projects, commitCount);
  // Beside a week of commits, a minor decision is no news.
  const isBusy = commitsOnPage > QUIET_COMMITS;
  const decisions = own.decisions.filter(({ major }) => major || !isBusy);
  const summed = own.sessions.filter(({ summary }) => summary.length > 0);
  const lists = {
    summary: summed.slice(0, roomFor('sessions') + 1).map(({ summary, questPath }) => {
      const told = summary.slice(0, MOST_SENTENCES);
      return link ? citedText(told, questPath) : inline(told.map((sentence) => sentence.text).join(' '));
    }),
    shipped: shippedLines(own.themes, roomFor('themes'), commitsOnPage),
    pullRequests: pullRequestLines(own.pullRequests, roomFor('pullRequests')),
    decisions: headOf(decisions, roomFor('decisions'), (decided) => {
      const { title, modelWritten, pagePath, time } = decided;
      return markIf(modelWritten, inline(title)) + (cite(pagePath, time) || at(decided));
    }),
    open: headOf(withEditsAsOne(own.open), roomFor('open'), (item) => describeOpen(item) + at(item)),
    longest: own.sessions
      .filter(({ minutes }) => minutes >= NOTABLE_MINUTES || own.themes.length === 0)
      .slice(0, roomFor('sessions'))
      .map((spent) => {
        const goal = link && spent.questPath ? link(spent.questPath, spent.goal) : inline(spent.goal);
        return `${goal}: ${describeSpent(spent)}`;
      }),
  };
  return {
    name: inline(own.project),
    figures: figuresOf([own]),
    isOneOfSeveral: projects.length > 1,
    ...lists,
    sections: [
      { heading: markIf(true, 'In short'), items: lists.summary },
      { heading: 'Shipped', items: lists.shipped },
      { heading: 'Pull requests', items: lists.pullRequests },
      { heading: 'Decided', items: lists.decisions },
      { heading: 'Still open', items: lists.open },
      { heading: own.themes.length > 0 ? 'Took the most time' : 'Worked on', items: lists.longest },
    ].filter(({ items }) => items.length > 0),
    notes: link ? noteLinks(own, period, link) : '',
  };
}

/** "And 1 more" would take the line that the item itself needs. */
function headOf<Item>(items: readonly Item[], room: number, show: (item: Item) => string): string[] {
  if (items.length <= room + 1) return items.map(show);
  return [...items.slice(0, room).map(show), `and ${items.length - room} more`];
}

/** A theme names commits by its share of all those on the page. Beside other work, a busy page only counts upkeep. */
function shippedLines(themes: readonly ShippedTheme[], room: number, commitsOnPage: number): string[] {
  const work = themes.filter(({ isUpkeep }) => !isUpkeep);
  const told =
    commitsOnPage > QUIET_COMMITS && sumBy(work, sizeOf) > sumBy(themes, sizeOf) / 3 ? work : themes;
  const shown = told.length <= room + 1 ? told : told.slice(0, room);
  const rest = themes.slice(shown.length);
  const untold = sumBy(rest, sizeOf);
  const lines = shown.map((theme) => {
    const share = Math.round((NAMED_COMMITS.page * theme.commits.length) / (commitsOnPage - untold));
    const named = leadingCommits(theme, Math.min(NAMED_COMMITS.theme, Math.max(1, share)));
    const subjects = named.map(({ text: subject, hash, url }) => {
      const short = codeSpan(shortHash(hash));
      return `${inline(shorten(subject, LONGEST_LINE))} ${url ? webLink(short, url) : short}`.trim();
    });
    const count = theme.commits.length > named.length ? ` (${theme.commits.length} commits)` : '';
    return `**${inline(theme.heading)}**${count}: ${subjects.join('; ')}`;
  });
  if (rest.length === 0) return lines;
  return [
    ...lines,
    `${plural(untold, 'more commit')} in ${rest.map(({ heading }) => inline(heading)).join(', ')}`,
  ];
}

const sizeOf = ({ commits }: ShippedTheme): number => commits.length;

/** Those without a title, or without room, share a line of numbers. */
function pullRequestLines(requests: readonly PullRequest[], room: number): string[] {
  function numberOf(request: PullRequest): string {
    const address = addressOf(request);
    return address ? webLink(`#${request.number}`, address) : `#${request.number}`;
  }
  const isDocs = ({ title = '' }: PullRequest) => Number(parseSubject(title).kind === 'docs');
  const chosen = requests
    .filter(({ title }) => title)
    .sort((a, b) => isDocs(b) - isDocs(a))
    .slice(-room);
  const titled = requests.filter((request) => chosen.includes(request));
  const others = requests.filter((request) => !titled.includes(request)).map(numberOf);
  return [
    ...titled.map(
      (request) =>
        `${numberOf(request)} ${inline(shorten(parseSubject(request.title ?? '').text, LONGEST_LINE))}`,
    ),
    ...(others.length > 0 ? [`${titled.length > 0 ? 'Also ' : ''}${listSome(others, 20)}`] : []),
  ];
}

function withEditsAsOne(open: readonly OpenItem[]): OpenItem[] {
  const [latest, ...earlier] = open.filter(({ kind }) => kind === 'edits');
  const files = [...new Set([latest, ...earlier].flatMap((item) => item?.files ?? []))];
  return open
    .filter((item) => !earlier.includes(item))
    .map((item) => (item === latest ? { ...item, files } : item));
}

function describeOpen({ kind, text: words, files = [] }: OpenItem): string {
  const label = OPEN_END_LABELS[kind];
  if (kind === 'model') return `${label}: ${inline(words)}`;
  if (kind === 'edits') return `${label}: ${listSome(files.map(baseName), 3, codeSpan)}`;
  return `${label}: ${kind === 'check' ? codeSpan(shorten(words, LONGEST_LINE)) : quotation(words, 160)}`;
}

function noteLinks({ notes }: ProjectReview, period: Period, link: Link): string {
  return [...groupBy(notes, ({ day }) => day).values()]
    .map((ofDay) =>
      ofDay
        .map(({ day, path }, index) => link(path, index === 0 ? dayIn(period, day) : `${index + 1}`))
        .join(', '),
    )
    .join(' · ');
}
