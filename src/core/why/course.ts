import type { Facts } from '../analysis/analyse';
import { type Decision, isUserDriven } from '../analysis/decisions/decision';
import type { DetourClass } from '../analysis/detours/tree';
import { CLOCK_SKEW, isSameFile } from '../history/links';
import type { TurnId } from '../session/session';
import type { Lead, Origin } from './origin';

/** What happened in a session on the way to a change, the most telling first. */
interface Course {
  readonly decisions: readonly Decision[];
  readonly detours: readonly Detour[];
}

type Detour = Facts['tree']['nodes'][number] & { readonly class: DetourClass };

/** A failed command says little of why the code is as it is; a correction or an edit taken back says most. */
const TELLING_FIRST = ['correction', 'reversal', 'backtrack', 'self-correction', 'dead-end', 'retry'];

/** Ids ascend, except for the rare turn that was stored late. */
const numberOf = (turn: TurnId): number => Number(turn.slice(1));

export function courseOf(lead: Lead, origin: Origin, session: Facts): Course {
  const { first, last } = stretchOf(lead, origin, session);
  const paths = lead.path ? [lead.path] : lead.commit?.files?.map(({ path }) => path);
  const touches = (files: readonly string[]) =>
    files.some((file) => paths?.some((path) => isSameFile(file, path)) ?? true);

  /** Talk belongs to the edits that came of it, and those may be to other files. */
  function concerns(turn: TurnId): boolean {
    if (numberOf(turn) < first || numberOf(turn) > last) return false;
    const requests = session.requests.filter((request) => numberOf(request.turn) <= last);
    const own = requests.findLastIndex((request) => numberOf(request.turn) <= numberOf(turn));
    const editing = requests.slice(Math.max(0, own)).find(({ edits }) => edits.length > 0);
    return editing ? touches(editing.edits) : !requests.some(({ edits }) => touches(edits));
  }

  const isRequest = (turn: TurnId) => origin.request?.session === session.id && origin.request.turn === turn;
  /** A first try at the same request may have been in other files altogether. */
  function servesRequest(turn: TurnId): boolean {
    const task = session.requests.findLast(
      (each) => each.kind !== 'steer' && numberOf(each.turn) <= numberOf(turn),
    );
    return task !== undefined && isRequest(task.turn) && numberOf(turn) <= last;
  }

  return {
    decisions: session.decisions
      .filter(({ verdict }) => verdict !== 'dismissed')
      .filter(({ messages }) => messages.some(({ turn }) => concerns(turn) || isRequest(turn)))
      .sort((a, b) => weightOf(b) - weightOf(a)),
    detours: session.tree.nodes
      .filter((node): node is Detour => node.class !== 'normal' && !isRequest(node.id))
      .filter(({ id }) => concerns(id) || servesRequest(id))
      .sort((a, b) => TELLING_FIRST.indexOf(a.class) - TELLING_FIRST.indexOf(b.class)),
  };
}

const weightOf = (decision: Decision): number =>
  (isUserDriven(decision) ? 4 : 0) + (decision.sure ? 2 : 0) + (decision.major ? 1 : 0);

/** The numbers of the turns from the request, or else from the session's commit before, to the commit. */
function stretchOf({ commit, edit }: Lead, { tie, request }: Origin, { id, trace, requests }: Facts) {
  const isAtOrAfterTie = (turn: TurnId) => tie?.turn !== undefined && numberOf(turn) >= numberOf(tie.turn);
  const until = (commit?.time ?? Infinity) + CLOCK_SKEW;
  const made = trace.commits.find(
    ({ turn, time }) => isAtOrAfterTie(turn) && (turn === tie?.turn || time <= until),
  );
  const next = requests.find(({ time }) => time > until);
  const previous = trace.commits.findLast(
    ({ turn, time }) => !isAtOrAfterTie(turn) && time < (edit?.time ?? until - 2 * CLOCK_SKEW),
  );
  const afterPrevious = previous ? numberOf(previous.turn) + 1 : 0;
  const beforeNext = next ? numberOf(next.turn) - 1 : Infinity;
  return {
    first: request?.session === id ? numberOf(request.turn) : afterPrevious,
    last: made ? numberOf(made.turn) : beforeNext,
  };
}
