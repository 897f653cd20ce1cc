import { byFrequency } from '../../collections';
import { hasEdited, isInProject, isSearch, type PlacedCall } from '../../session/calls';
import type { Session, Turn } from '../../session/session';
import { plural } from '../../text/wording';
import { code, gist, quoted } from '../conversation/plain-text';
import type { Insight, WastedSegment } from '../detours/tree';
import { foundNothing } from '../detours/wasted';
import { openingOf } from '../work/goal';

/** The turns that carry a session without being detours: its request, its last commit and the end of each vain search. */
export function sessionInsights(
  session: Session,
  calls: readonly PlacedCall[],
  wasted: readonly WastedSegment[],
): Map<Turn, Insight> {
  const found = [
    requestInsight(session, calls),
    outcomeInsight(calls),
    ...wasted.map((segment) => searchInsight(segment, calls)),
  ];
  return new Map(found.filter((entry) => entry !== undefined));
}

type TurnInsight = readonly [Turn, Insight] | undefined;

function requestInsight(session: Session, calls: readonly PlacedCall[]): TurnInsight {
  const opening = openingOf(session);
  if (!opening) return undefined;
  const paths = calls.filter(({ call }) => hasEdited(call)).map(({ call }) => call.target);
  const edited = byFrequency(paths.filter(isInProject));
  const busiest = edited.slice(0, 3);
  const places = busiest.map(([path]) => code(path)).join(', ');
  const lines = [
    `The task: ${gist(opening.text, 300)}`,
    places
      ? `It changed ${plural(edited.length, 'file')}, most of all ${places}.`
      : 'The agent edited no file of the project.',
  ];
  return [opening, { lines }];
}

function outcomeInsight(calls: readonly PlacedCall[]): TurnInsight {
  const last = calls.findLast(({ call }) => call.commits?.length);
  const subjects = [
    ...new Set(calls.flatMap(({ call }) => call.commits ?? []).map(({ subject }) => subject)),
  ];
  const lines = [
    `The session made ${plural(subjects.length, 'commit')}.`,
    ...subjects.slice(-4).map((subject) => quoted(subject)),
  ];
  return last && [last.turn, { lines }];
}

function searchInsight({ to, topic }: WastedSegment, calls: readonly PlacedCall[]): TurnInsight {
  const position = calls.findLastIndex(({ turn }) => turn.id === to);
  const last = calls[position];
  const hit = calls
    .slice(position + 1, position + 3)
    .find(({ call }) => isSearch(call) && call.status === 'ok' && !foundNothing(call));
  const lines = [
    `Several searches in a row, starting with ${code(topic)}, found nothing.`,
    hit ? `Searching for ${code(hit.call.target)} did, in ${hit.turn.id}.` : 'The agent went on without it.',
  ];
  return last && [last.turn, { lines }];
}
