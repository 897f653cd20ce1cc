import type { Facts } from '../../analysis/analyse';
import { faultsOf } from '../../analysis/conversation/clarity';
import { namesSubject } from '../../analysis/work/last-words';
import { isQuotable, isThin, type WorkRequest } from '../../analysis/work/requests';
import { groupByEach, maxBy } from '../../collections';
import { type Change, sizeOf, writtenFiles } from '../../history/change';
import type { Commit, CommitLink } from '../../history/commit';
import { CLOCK_SKEW, isSameFile } from '../../history/links';
import { countShared } from '../../language/meaning';
import { isQuestion } from '../../language/prose';
import { baseName } from '../../text/file-name';
import { HOUR } from '../../time/calendar';

/** How long before a commit a request may lie when nothing but time and words connects them. */
const UNLINKED_WINDOW = 3 * HOUR;
/** What follows a plan mostly adjusts it, and a remark on a tool call rarely starts anything. */
const PRECEDENCE: Readonly<Record<WorkRequest['kind'], number>> = { plan: 0.5, ask: 0, steer: -0.2 };
/** Against the share of the commit's files that a request had edited first, which counts once. */
const WEIGHT = { naming: 2, comingFirst: 0.3 };
/** Shares of a commit's content: edits that make it a session's, and edits that make a request a candidate. */
const MOST_OF_IT = 0.5;
const A_FAIR_PART = 0.2;
const FEW_WORDS = 6;

/** Finds the request that led to a commit. `nearby` are the sessions at work around it. */
export type CauseFinder = (change: Change, nearby: readonly Facts[]) => WorkRequest | undefined;

export function causeFinder(
  sessions: ReadonlyMap<string, Facts>,
  links: ReadonlyMap<string, CommitLink>,
): CauseFinder {
  const requests = [...sessions.values()].flatMap((session) => session.requests);
  const proposals = groupByEach(requests, ({ kind, plan }) => (kind !== 'plan' && plan ? [plan] : []));

  /** A plan opens a fresh session; the request behind it is in the session that proposed it. */
  function requestBehind(request: WorkRequest, change: Change): WorkRequest {
    if (request.kind !== 'plan' || !request.plan) return request;
    const proposal = proposals.get(request.plan)?.findLast(({ time }) => time <= request.time);
    const earlier = sessions.get(proposal?.session ?? '')?.requests ?? [];
    const planning = sinceLastEdit(earlier.filter(({ time }) => time <= (proposal?.time ?? 0)));
    return likeliest(planning.filter(isQuotable), change) ?? request;
  }

  return (change, nearby) => {
    const link = links.get(change.commit.hash);
    const session = link && sessions.get(link.session);
    const request = session ? inSession(session, link, change) : byWordsAndTime(nearby, change);
    return request && isQuotable(request) && !explainsNothing(request, change)
      ? requestBehind(request, change)
      : undefined;
  };
}

/** "Do it properly" and "Can you add this?" may be the cause, but they tell a reader nothing. */
function explainsNothing(request: WorkRequest, change: Change): boolean {
  const [only, second] = request.sentences;
  if (request.kind === 'plan' || sharedWords(request, change) > 0) return false;
  if (request.kind === 'ask' && isThin(request)) return true;
  if (only === undefined || second !== undefined || request.words.length > FEW_WORDS) return false;
  return !namesSubject(only) || isQuestion(only) || faultsOf(only).includes('dangling');
}

const sinceLastEdit = (requests: readonly WorkRequest[]): WorkRequest[] =>
  requests.slice(requests.slice(0, -1).findLastIndex(({ edits }) => edits.length > 0) + 1);

/** Whether the session had edited most of the commit's content, and not yet committed it. */
export function holdsEditsOf({ trace }: Facts, { commit }: Change): boolean {
  const committed = trace.commits.findLast(({ time }) => time < commit.time - CLOCK_SKEW)?.time ?? -Infinity;
  const pending = trace.edits.filter(({ time }) => time > committed && time <= commit.time + CLOCK_SKEW);
  const paths = pending.map(({ path }) => path);
  return shareOf(paths, commit) >= MOST_OF_IT;
}

/** What the analysis found where the session shows the commit. Else the request whose edits or words explain it. */
function inSession(session: Facts, link: CommitLink, change: Change): WorkRequest | undefined {
  const { commits, requests } = session;
  const { hash, subject, time } = change.commit;
  // A squash is linked by any one of its parts, and may hold far more than this session did.
  const made = commits.find(
    (shown) =>
      shown.turn === link.turn &&
      ((shown.hash && hash.startsWith(shown.hash)) ||
        (shown.subject !== '' && subject.startsWith(shown.subject))),
  );
  const earlier = requests.filter((request) => request.time <= time + CLOCK_SKEW);
  const candidates = made ? requests.filter(({ turn }) => turn === made.causes[0]) : earlier;
  // The request for a release is seldom the one whose work it ships.
  if (change.kind === 'release') return candidates.findLast((request) => sharedWords(request, change) > 0);
  if (made) return candidates[0];

  const explains = (request: WorkRequest) =>
    shareOf(request.edits, change.commit) > A_FAIR_PART || sharedWords(request, change) >= 2;
  const best = likeliest(earlier, change);
  return best && explains(best) ? requestServedBy(best, session, change) : undefined;
}

/** A correction on the way serves the request that is not committed yet, unless it names the commit's subject itself. */
function requestServedBy(
  request: WorkRequest,
  { requests, trace }: Facts,
  change: Change,
): WorkRequest | undefined {
  if (request.kind !== 'steer' || sharedWords(request, change) >= 2) return request;
  const committed = trace.commits.findLast(({ time }) => time < request.time)?.time ?? -Infinity;
  const isPending = ({ time }: { readonly time: number }) => time > committed && time < request.time;
  const open = requests.filter(isPending);
  const served = open.findLast(({ kind }) => kind !== 'steer') ?? open[0];
  // Edits that were under way already had another cause.
  return served ?? (trace.edits.some(isPending) ? undefined : request);
}

function byWordsAndTime(sessions: readonly Facts[], change: Change): WorkRequest | undefined {
  const { time } = change.commit;
  const needed = Math.max(Math.min(2, change.words.length), change.words.length / 2, 1);
  const isUnspent = ({ session, time: asked }: WorkRequest) =>
    !sessions
      .find(({ id }) => id === session)
      ?.trace.commits.some((made) => made.time > asked && made.time < time - CLOCK_SKEW);
  const candidates = sessions
    .flatMap(({ requests }) => requests)
    .filter((request) => request.time <= time && request.time >= time - UNLINKED_WINDOW)
    .filter((request) => isQuotable(request) && sharedWords(request, change) >= needed && isUnspent(request));
  return likeliest(candidates, change);
}

/** A request leads to a commit by naming its subject, by having its files edited first, and by coming first. */
function likeliest(requests: readonly WorkRequest[], change: Change): WorkRequest | undefined {
  const touched = new Set<string>();
  return maxBy(requests, (request, index) => {
    const firstEdits = request.edits.filter((path) => !touched.has(path));
    const share = shareOf(firstEdits, change.commit);
    for (const path of request.edits) touched.add(path);
    const naming = sharedWords(request, change) / Math.max(3, change.words.length);
    return WEIGHT.naming * naming + share + (index === 0 ? WEIGHT.comingFirst : 0) + PRECEDENCE[request.kind];
  });
}

const sharedWords = ({ words }: WorkRequest, change: Change): number => countShared(change.words, words);

/** How much of a commit lies in the edited files, from 0 to 1. */
function shareOf(edits: readonly string[], commit: Commit): number {
  if (edits.length === 0) return 0;
  const names = new Set(edits.map(baseName));
  const files = writtenFiles(commit);
  const isEdited = (path: string) =>
    names.has(baseName(path)) && edits.some((edit) => isSameFile(edit, path));
  return files.length > 0 ? sizeOf(files.filter(({ path }) => isEdited(path))) / sizeOf(files) : 0;
}
