import { memoizeWeak } from '../../collections';
import { isEdit, isShell, toolName } from '../../session/calls';
import type { ToolCall, Turn } from '../../session/session';
import { plural } from '../../text/wording';
import { code, quoted } from '../conversation/plain-text';
import type { Detour, Findings } from '../detours/find';
import { subjectOf } from '../detours/reversals';
import type { Setback } from '../detours/setbacks';
import type { Insight } from '../detours/tree';
import { describeFailure } from '../failures/wording';
import { type Advice, type Remedy, remedyOf } from './advice';
import { commandAdvice } from './command-advice';
import { remarkInsight, reversalInsight, rewindInsight } from './course-insight';
import { readsAlone, snippetOf } from './snippet';
import { toolAdvice, whitespaceAdvice } from './tool-advice';

/** Why a turn has its class, and what can be learnt from it. */
interface Explanation {
  readonly refs: readonly Turn[];
  readonly evidence: string;
  readonly insight: Insight;
}

export function explain(
  turn: Turn,
  detour: Detour,
  findings: Findings,
  advice: ReadonlyMap<Setback, Advice>,
): Explanation {
  if ('setback' in detour) {
    const { setback } = detour;
    const isRetry = detour.class === 'retry';
    const failure = describeFailure(setback.failure);
    return {
      refs: isRetry ? [setback.at.turn] : triedBefore(turn, findings),
      evidence: isRetry ? `A new attempt at what failed in ${setback.at.turn.id}. ${failure}` : failure,
      insight: setbackInsight(
        setback,
        remedyOf(setback, findings),
        advice.get(setback),
        isRetry ? 'recipe' : 'rule',
      ),
    };
  }
  if ('reversal' in detour) {
    const { reversal } = detour;
    const refs = [...new Set(reversal.undone.map((undone) => undone.turn))];
    const means = isShell(reversal.at.call) ? code(reversal.at.call.target) : 'The edit';
    return {
      refs: refs.filter((ref) => ref !== turn),
      evidence: `${means} takes back the change to ${code(subjectOf(reversal))} in ${refs.map(({ id }) => id).join(', ')}.`,
      insight: reversalInsight(reversal, findings.session.turns),
    };
  }
  if ('remark' in detour) {
    const { remark } = detour;
    return {
      refs: remark.origin ? [remark.origin] : [],
      evidence: `The agent said: ${quoted(remark.sentence)}`,
      insight: remarkInsight(remark, detour.class === 'backtrack' ? 'guard' : 'heuristic'),
    };
  }
  return {
    refs: detour.abandoned.slice(0, 1),
    evidence: `A rewind abandoned ${plural(detour.abandoned.length, 'turn')}.`,
    insight: rewindInsight(turn, detour.abandoned),
  };
}

/** A dead end can itself be the retry of an earlier failure. */
const triedBefore = (turn: Turn, { setbacks }: Findings): Turn[] =>
  [...setbacks.values()]
    .filter(({ retry }) => retry?.turn === turn)
    .slice(-1)
    .map(({ at }) => at.turn);

/**
 * One wording for each trouble in a session. A slip that no instruction would prevent,
 * such as editing a file before reading it, gets none.
 */
export const adviceFor = memoizeWeak((findings: Findings): ReadonlyMap<Setback, Advice> => {
  const bySubject = new Map<string, Advice>();
  const given = new Map<Setback, Advice>();
  for (const setback of findings.setbacks.values()) {
    const advice = advise(setback, findings);
    if (!advice) continue;
    const earlier = bySubject.get(advice.subject);
    if (!earlier || earlier.isWeak) {
      bySubject.set(advice.subject, readsAlone(advice.text) ? advice : { ...advice, isWeak: true });
    }
    given.set(setback, advice);
  }
  return new Map([...given].map(([setback, advice]) => [setback, bySubject.get(advice.subject) ?? advice]));
});

function advise(setback: Setback, findings: Findings): Advice | undefined {
  const { call } = setback.at;
  const remedy = remedyOf(setback, findings);
  if (isShell(call)) return commandAdvice(setback, remedy);
  return isEdit(call) ? whitespaceAdvice(setback, remedy) : toolAdvice(setback, remedy);
}

/** The dead end and its retries tell one story, so they share one insight. */
function setbackInsight(
  setback: Setback,
  remedy: Remedy,
  advice: Advice | undefined,
  form: 'rule' | 'recipe',
): Insight {
  return {
    lines: [`Tried ${named(setback.at.call)}.`, describeFailure(setback.failure), ending(setback, remedy)],
    snippet: advice?.isLasting && !advice.isWeak ? snippetOf(form, advice.text) : undefined,
  };
}

function ending({ at }: Setback, { fix, attempts }: Remedy): string {
  const retries = plural(attempts.length, 'retry', 'retries');
  if (!fix) {
    return attempts.length > 0 ? `${retries} did not get past it.` : 'The agent did not try it again.';
  }
  const isSame = fix.call.tool === at.call.tool && fix.call.target === at.call.target;
  return `Got past it after ${retries}, in ${fix.turn.id}${isSame ? '' : `, with ${named(fix.call)}`}.`;
}

const named = (call: ToolCall): string =>
  isShell(call) ? code(call.target, 140) : `${toolName(call)} ${call.target ? code(call.target) : ''}`.trim();
