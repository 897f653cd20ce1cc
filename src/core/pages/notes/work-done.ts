import { isQuotable, isThin, type WorkRequest } from '../../analysis/work/requests';
import { groupBy, sumBy } from '../../collections';
import { writtenFiles } from '../../history/change';
import type { Commit } from '../../history/commit';
import { folderName } from '../../projects/paths';
import { baseName } from '../../text/file-name';
import { codeSpan, inline } from '../../text/quote';
import { listSome, plural } from '../../text/wording';
import { acceptedPlan, type Citations, requestQuotation } from './citations';
import type { Evidence, Work } from './evidence';
import { KIND_HEADINGS } from './labels';
import { reasonsForCommit } from './reasons';
import type { Step, Theme } from './themes';
import type { CommitView, Item, ThemeView } from './view';

/** A note of up to this many commits folds none away and gives the reason for each. */
const SHORT_NOTE = 8;
const SHOWN_IN_A_THEME = 3;
const SHOWN_REQUESTS = 5;
const SHOWN_FILES = 12;
const INLINE_FILES = 4;

/** A small note needs no list of files apart from its commits. */
export const namesFilesInline = ({ changes }: Work): boolean =>
  sumBy(changes, ({ commit }) => commit.files?.length ?? 0) <= INLINE_FILES;

/** Commits by theme, then what was asked for and led to no commit. */
export function workDone(
  work: Work,
  themes: readonly Theme[],
  evidence: Evidence,
  cite: Citations,
): ThemeView[] {
  const namesFiles = namesFilesInline(work);
  const isShort = work.changes.length <= SHORT_NOTE;
  const committed = themes.map(({ heading, steps }) => {
    const room = isShort ? steps.length : Math.ceil(SHORT_NOTE / 2 / themes.length) + 1;
    const quoted = steps
      .filter(({ request }) => request)
      .sort((a, b) => b.weight - a.weight)
      .slice(0, room);
    const items = steps.flatMap((step) =>
      step.changes.map((change, index) => {
        const request = index === 0 && quoted.includes(step) ? step.request : undefined;
        const item = {
          text: inline(change.commit.subject) || '(no subject)',
          details: detailsOf(change.commit, step, namesFiles, evidence, cite),
          ...reasonsForCommit(change, request, step.main.words, cite),
        };
        return { item, rank: request ? Infinity : change.weight };
      }),
    );
    const isTelling = themes.length > 1 || (steps.length > 1 && heading !== KIND_HEADINGS.other);
    return folded(isTelling ? inline(heading) : '', items, isShort ? SHORT_NOTE : SHOWN_IN_A_THEME, 'commit');
  });
  return [...committed, ...uncommitted(work, themes, evidence, cite)];
}

function detailsOf(
  commit: Commit,
  { request }: Step,
  namesFiles: boolean,
  { history }: Evidence,
  cite: Citations,
): string {
  return [
    history.repositories.length > 1 && codeSpan(folderName(commit.repository)),
    cite.commit(commit),
    commit.files && (namesFiles ? commitView(commit, cite).files : plural(commit.files.length, 'file')),
    request?.kind === 'plan' && `plan of ${cite.turn(request)}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** The highest ranks stay in sight, in their order. A fold is never made for a single item. */
function folded(
  heading: string,
  ranked: readonly { item: Item; rank: number }[],
  room: number,
  noun: string,
): ThemeView {
  const best = ranked.toSorted((a, b) => b.rank - a.rank);
  const hidden = new Set(ranked.length > room + 1 ? best.slice(room) : []);
  return {
    heading,
    items: ranked.filter((entry) => !hidden.has(entry)).map(({ item }) => item),
    more: hidden.size > 0 ? plural(hidden.size, `more ${noun}`) : '',
    folded: ranked.filter((entry) => hidden.has(entry)).map(({ item }) => item),
  };
}

function uncommitted(
  work: Work,
  themes: readonly Theme[],
  { sessions, history }: Evidence,
  cite: Citations,
): ThemeView[] {
  const group = (heading: string, requests: readonly WorkRequest[]) => {
    const ranked = requests.map((request, index) => ({
      item: requestItem(request, cite),
      rank: index === 0 ? Infinity : request.edits.length,
    }));
    return ranked.length > 0 ? [folded(inline(heading), ranked, SHOWN_REQUESTS, 'request')] : [];
  };
  const onlySaysItWorks = ({ session, sentences, edits }: WorkRequest) =>
    edits.length === 0 &&
    sessions.get(session)?.resolvedRemarks.some(({ text }) => text === sentences.join(' '));
  const isDecision = ({ session, turn }: WorkRequest) =>
    work.decisions.some((made) => made.standsAlone && made.session === session && made.quote.turn === turn);
  const isOnlyDecision = (request: WorkRequest) =>
    request.kind === 'steer' && request.edits.length === 0 && isDecision(request);
  const requests = work.requests.filter(
    (request) => isQuotable(request) && !onlySaysItWorks(request) && !isOnlyDecision(request),
  );
  if (work.changes.length === 0) {
    const bySession = groupBy(requests, ({ session }) => session);
    return [...bySession].flatMap(([id, own]) =>
      group(bySession.size > 1 ? (sessions.get(id)?.goal ?? '') : '', own),
    );
  }

  const causes = themes.flatMap(({ steps }) => steps.flatMap(({ request }) => request ?? []));
  const linked = work.changes.flatMap(({ commit }) => history.links.get(commit.hash) ?? []);
  const told = new Set([...causes, ...linked].map(({ session }) => session));
  const untold = requests.filter((request) => request.kind !== 'plan' && !told.has(request.session));
  return group(
    'Other Requests',
    untold.filter((request) => !isDecision(request) && (request.edits.length > 0 || !isThin(request))),
  );
}

function requestItem(request: WorkRequest, cite: Citations): Item {
  const names = [...new Set(request.edits.map(baseName))];
  return {
    text: request.kind === 'plan' ? acceptedPlan(request) : requestQuotation(request),
    details: [
      cite.turn(request),
      ...(names.length > 0 ? [`edited ${listSome(names, 3, codeSpan)}`] : []),
    ].join(' · '),
    reason: '',
    explanation: '',
  };
}

/** A line for each session of the day's blocks without a commit: what it was for, and what it edited. */
export function asidesOf(blocks: readonly Work[], cite: Citations): Item[] {
  const requests = blocks.flatMap((block) => block.requests);
  return [...groupBy(requests, ({ session }) => session).values()].flatMap((own) => {
    const opening = own.find((request) => isQuotable(request) && !isThin(request)) ?? own.find(isQuotable);
    return opening ? requestItem({ ...opening, edits: own.flatMap(({ edits }) => edits) }, cite) : [];
  });
}

export function commitView(commit: Commit, cite: Citations): CommitView {
  const paths = new Set([...writtenFiles(commit), ...(commit.files ?? [])].map(({ path }) => path));
  return {
    time: cite.when(commit.time),
    hash: cite.commit(commit),
    subject: inline(commit.subject),
    files: commit.files ? listSome([...paths], SHOWN_FILES, codeSpan) || 'no files' : 'not known',
  };
}
