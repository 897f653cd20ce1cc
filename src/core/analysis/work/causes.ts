import { memoizeWeak, sumBy } from '../../collections';
import { parseSubject } from '../../history/subject';
import { hasCue, passageOf } from '../../language/cues';
import { countShared, keywords } from '../../language/meaning';
import { callsIn, editedFiles } from '../../session/calls';
import type { SessionCommit, ToolCall, Turn, TurnId } from '../../session/session';
import { baseName } from '../../text/file-name';
import { isThin, type WorkRequest } from './requests';

/** A commit that a session shows, and what led to it. */
export interface CausedCommit extends SessionCommit {
  /** The turn that made it. */
  readonly turn: TurnId;
  /** The turns of the requests that asked for the change, the chief one first. Empty when none is likely enough. */
  readonly causes: readonly TurnId[];
  /** Their lines in the transcript. Empty for an accepted plan too, which is no message of the user's. */
  readonly lines: readonly number[];
}

/** A request, and what the agent had done about it by the time of a commit. A round is the work up to a commit. */
interface Candidate {
  readonly request: WorkRequest;
  readonly opening: Turn;
  readonly round: number;
  /** Each edited file, with the round of its last edit. */
  readonly edited: Map<string, number>;
}

/** In log-odds, for features from 0 to 1. Rounded from a multinomial logistic fit to model-labelled commits. */
const WEIGHTS = {
  base: -1.3,
  isInRound: 2.1,
  namesSubject: 1.4,
  shareOfSubject: 0.3,
  editedInRound: 0.7,
  editedFirst: 0.5,
  editedNamedFile: 0.9,
  precedesEdits: 0.5,
  followsEdits: -0.8,
  opensSession: 0.8,
  distance: -2.7,
  length: 1,
  isThin: -0.9,
  isEnquiry: -0.6,
  isQueued: -1.7,
  isPlan: -0.8,
};
type Features = Record<keyof typeof WEIGHTS, number | boolean>;

const MOST_CANDIDATES = 20;
/** The chance that the chief request must have, and any further one. */
const SURE = 0.55;
const LIKELY = 0.2;
/** In keywords. */
const FULL_REQUEST = 15;

export function causedCommits(turns: readonly Turn[], requests: readonly WorkRequest[]): CausedCommit[] {
  const byTurn = new Map(requests.map((request) => [request.turn, request]));
  const candidates: Candidate[] = [];
  const commits: CausedCommit[] = [];
  let round = 0;
  for (const turn of turns) {
    const request = byTurn.get(turn.id);
    if (request) candidates.push({ request, opening: turn, round, edited: new Map() });
    for (const path of editedFiles([turn])) candidates.at(-1)?.edited.set(path, round);

    const made = callsIn([turn]).flatMap((call) =>
      (call.commits ?? []).map((commit) => {
        const causes = causesOf(commit, call, candidates.slice(-MOST_CANDIDATES), round);
        const said = causes[0]?.role === 'user' ? causes.filter(({ role }) => role === 'user') : [];
        const lines = said.flatMap((message) => message.lines.slice(0, 1));
        return { ...commit, turn: turn.id, causes: causes.map(({ id }) => id), lines };
      }),
    );
    commits.push(...made);
    if (made.length > 0) round++;
  }
  return commits;
}

function causesOf(
  commit: SessionCommit,
  call: ToolCall,
  candidates: readonly Candidate[],
  round: number,
): Turn[] {
  const { scope = '', text } = parseSubject(commit.subject);
  const subject = keywords(`${scope} ${text}`);
  const odds = featuresOf(candidates, subject, `${call.target}\n${call.output}`, round).map(oddsOf);
  // The 1 is the odds that nobody asked for it.
  const total = 1 + sumBy(odds, (each) => each);
  const ranked = candidates
    .map((candidate, index) => ({ candidate, chance: (odds[index] ?? 0) / total }))
    .filter(({ chance }) => chance >= LIKELY)
    .sort((a, b) => b.chance - a.chance);
  const [chief] = ranked;
  if (!chief || chief.chance < SURE) return [];
  // With no edit in sight and no word in common, the user may be committing work of their own.
  const hasEdits = candidates.some(({ edited }) => edited.size > 0);
  if (!hasEdits && countShared(subject, chief.candidate.request.words) === 0) return [];
  const served = servedBy(chief.candidate, candidates, subject) ?? chief.candidate;
  return [...new Set([served, ...ranked.map(({ candidate }) => candidate)])].map(({ opening }) => opening);
}

/** A correction on the way serves the request that is not committed yet, unless it names more of the commit's subject. */
function servedBy(chief: Candidate, candidates: readonly Candidate[], subject: readonly string[]) {
  if (chief.request.kind !== 'steer') return undefined;
  const naming = ({ request }: Candidate) => countShared(subject, request.words);
  const open = candidates
    .slice(0, candidates.indexOf(chief))
    .findLast(({ request, round }) => request.kind !== 'steer' && round === chief.round);
  return open && naming(open) >= naming(chief) ? open : undefined;
}

const oddsOf = (features: Features): number =>
  Math.exp(
    sumBy(Object.entries(WEIGHTS), ([name, weight]) => weight * Number(features[name as keyof Features])),
  );

/** `shown` is the commit's command and output, which may name its files. */
function featuresOf(
  candidates: readonly Candidate[],
  subject: readonly string[],
  shown: string,
  round: number,
): Features[] {
  const editedInRound = candidates.map(({ edited }) => [...edited.values()].includes(round));
  const [first, last] = [editedInRound.indexOf(true), editedInRound.lastIndexOf(true)];
  return candidates.map((candidate, index) => {
    const { request, opening, edited } = candidate;
    const shared = countShared(subject, request.words);
    const isInRound = candidate.round === round;
    return {
      base: 1,
      isInRound,
      namesSubject: shared > 0,
      shareOfSubject: shared / Math.max(3, subject.length),
      editedInRound: editedInRound[index] ?? false,
      editedFirst: index === first,
      editedNamedFile: [...edited.keys()].some((path) => shown.includes(baseName(path))),
      precedesEdits: isInRound && index + 1 === first,
      followsEdits: last >= 0 && index > last,
      opensSession: index === 0 && candidates.length < MOST_CANDIDATES,
      distance: Math.log(candidates.length - index) / Math.log(MOST_CANDIDATES),
      length: Math.min(1, request.words.length / FULL_REQUEST),
      isThin: isThin(request),
      isEnquiry: isEnquiry(request),
      isQueued: opening.role === 'user' && opening.via === 'queued',
      isPlan: request.kind === 'plan',
    };
  });
}

const isEnquiry = memoizeWeak(({ sentences }: WorkRequest): boolean =>
  hasCue(passageOf(sentences), ({ decisions }) => decisions.enquiry),
);
