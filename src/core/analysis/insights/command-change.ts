import { maxBy } from '../../collections';
import { isShell } from '../../session/calls';
import { culpritOf, isLooking, mainSteps, operandsOf, type ShellStep, parseSteps } from '../../session/shell';
import { baseName } from '../../text/file-name';
import type { Setback } from '../detours/setbacks';
import type { Remedy } from './advice';

/** What was wrong in a failed command line, and what made it work. */
export interface CommandChange {
  readonly culprit: ShellStep;
  /** The step that took the culprit's place. */
  readonly replacement?: ShellStep;
  /** What ran first, where the culprit itself stayed the same. */
  readonly preparation?: ShellStep;
  /** The last `cd` into a subfolder before the failure. */
  readonly earlierMove?: ShellStep;
}

export function commandChange({ at, failure }: Setback, remedy: Remedy): CommandChange | undefined {
  const { fix, between } = remedy;
  const before = parseSteps(at.call.target);
  const culprit = culpritOf(at.call.target, failure.line);
  if (!culprit || !fix || !isShell(fix.call)) return culprit && { culprit };

  const isNew = (step: ShellStep) => !before.some(({ text }) => text === step.text);
  const after = parseSteps(fix.call.target);
  const kept = after.findIndex(({ text }) => text === culprit.text);
  if (kept < 0) {
    // The rest of a pipeline is the same job as before, however it was rearranged.
    const others = new Set(before.filter(({ text }) => text !== culprit.text).map(({ program }) => program));
    const isCandidate = (step: ShellStep) =>
      step.program === culprit.program || !(others.has(step.program) || isTrimming(step));
    const candidates = after.filter((step) => isNew(step) && isCandidate(step));
    return { culprit, replacement: mostAlike(culprit, candidates), earlierMove: lastMove(remedy) };
  }
  const earlier = between.filter(({ call }) => isShell(call) && call.status === 'ok');
  const steps = [...earlier.flatMap(({ call }) => mainSteps(call.target)), ...after.slice(0, kept)];
  return { culprit, preparation: steps.findLast((step) => isNew(step) && !isLooking(step)) };
}

const isTrimming = ({ program }: ShellStep): boolean => /^(?:cd|echo|export|head|tail)$/.test(program);

function lastMove({ before }: Remedy): ShellStep | undefined {
  const moves = before.filter(({ call }) => isShell(call) && call.target.startsWith('cd '));
  return moves
    .flatMap(({ call }) => parseSteps(call.target).slice(0, 1))
    .findLast(({ text }) => /^cd [\w-]/.test(text));
}

/** The same command with other options, or with a wrapper put on or taken off. */
export function isVariation(a: ShellStep, b: ShellStep): boolean {
  const verbs = (step: ShellStep) => [
    step.program,
    ...operandsOf(step).filter((word) => /^[a-z][\w:-]*$/.test(word)),
  ];
  const leads = (step: ShellStep, other: ShellStep) =>
    verbs(step)
      .slice(0, 3)
      .every((verb) => verbs(other).includes(verb));
  return leads(a, b) || leads(b, a);
}

/** The second step stands in for the first, and is not just what the agent did next. */
export function doesSameJob(failed: ShellStep, next: ShellStep): boolean {
  if (failed.args.includes('--help') || /^(?:which|type|wc|ls)$/.test(next.program)) return false;
  const [aim, nextAims] = [operandsOf(failed).at(-1), [next.program, ...operandsOf(next)]];
  if (aim === undefined) return next.words.some((word) => word.includes(failed.program.slice(0, 3)));
  return nextAims.includes(aim);
}

function mostAlike(culprit: ShellStep, steps: readonly ShellStep[]): ShellStep | undefined {
  const words = new Set([culprit.program, ...culprit.args.map(baseName)]);
  const score = ({ program, args }: ShellStep) =>
    [program, ...args.map(baseName)].filter((word) => words.has(word)).length;
  return maxBy(steps, score);
}

/** A step as a rule would name it: without its inline script, and without the files and quoted text that both versions share. */
export function ruleForm(step: ShellStep, other?: ShellStep): string {
  const isShared = (word: string) =>
    /[/"']|\.\w{1,5}$/.test(word) && other?.args.includes(word.replace(/["']/g, ''));
  return step.words
    .map((word, position) =>
      (word.length > 40 && /\s/.test(word)) || (position > 0 && isShared(word)) ? '…' : word,
    )
    .join(' ')
    .replace(/(?: …)+/g, ' …');
}
