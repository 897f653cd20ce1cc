import { maxBy } from '../../collections';
import { hasEdited, isShell } from '../../session/calls';
import {
  culpritOf,
  isInstall,
  isLooking,
  mainSteps,
  operandsOf,
  type ShellStep,
  parseSteps,
} from '../../session/shell';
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
  /** Something else changed too, and may have been the cure: a file, an install, the folder or a variable. */
  readonly hasOtherCure?: boolean;
}

export function commandChange({ at, failure }: Setback, remedy: Remedy): CommandChange | undefined {
  const { fix, between } = remedy;
  const before = parseSteps(at.call.target);
  const culprit = culpritOf(at.call.target, failure.line);
  if (!culprit || !fix || !isShell(fix.call)) return culprit && { culprit };

  const isNew = (step: ShellStep) => !before.some(({ text }) => text === step.text);
  const after = parseSteps(fix.call.target);
  const kept = after.findIndex(({ text }) => text === culprit.text);
  const earlier = between.filter(({ call }) => isShell(call) && call.status === 'ok');
  const ranBetween = earlier.flatMap(({ call }) => mainSteps(call.target));
  const isEdited = between.some(({ call }) => hasEdited(call));
  if (kept < 0) {
    // The rest of a pipeline is the same job as before, however it was rearranged.
    const others = new Set(before.filter(({ text }) => text !== culprit.text).map(({ program }) => program));
    const isCandidate = (step: ShellStep) =>
      step.program === culprit.program || !(others.has(step.program) || isTrimming(step));
    const candidates = after.filter((step) => isNew(step) && isCandidate(step));
    const replacement = mostAlike(culprit, candidates);
    const hasOtherCure =
      isEdited ||
      [...ranBetween, ...after.filter((step) => step !== replacement && isNew(step))].some(setsUp) ||
      variablesIn(fix.call.target).some((variable) => !at.call.target.includes(variable));
    return { culprit, replacement, earlierMove: lastMove(remedy), hasOtherCure };
  }
  const preparation = [...ranBetween, ...after.slice(0, kept)].findLast(
    (step) => isNew(step) && !isLooking(step),
  );
  return { culprit, preparation, hasOtherCure: isEdited };
}

const setsUp = (step: ShellStep): boolean =>
  isInstall(step) || /^(?:cd|source|\.|export|chmod|mkdir|nvm)$/.test(step.program);

const variablesIn = (command: string): string[] => command.match(/\b[A-Z][A-Z_]{1,40}=/g) ?? [];

const isTrimming = ({ program }: ShellStep): boolean => /^(?:cd|echo|export|head|tail)$/.test(program);

function lastMove({ before }: Remedy): ShellStep | undefined {
  const moves = before.filter(({ call }) => isShell(call) && call.target.startsWith('cd '));
  return moves
    .flatMap(({ call }) => parseSteps(call.target).slice(0, 1))
    .findLast(({ text }) => /^cd [\w-]/.test(text));
}

/** The same command with other options, or with a wrapper put on or taken off. */
export function isVariation(a: ShellStep, b: ShellStep): boolean {
  const verbs = (step: ShellStep) => [step.program, ...operandsOf(step).filter(isVerb)];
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

export const isVerb = (word: string): boolean => /^[a-z][\w:-]*$/.test(word);
const RUNS_SCRIPT = /^(?:python[\d.]*|node|bun|deno|tsx|ruby|php|perl|bash|sh|zsh|uv|poetry|npx|bunx)$/;

/** What a step runs, without what it is run on: `gh pr checks`, `python -m pytest`, `node build.js`. */
export function headOf({ program, words }: ShellStep): string {
  const isNaming = (word: string) =>
    isVerb(word) ||
    (RUNS_SCRIPT.test(program) && /^-m$|^[\w./-]+\.(?:py|[cm]?[jt]s|rb|php|pl|sh)$/.test(word));
  const end = words.findIndex((word, position) => position > 0 && !isNaming(word));
  return words.slice(0, end < 0 ? undefined : end).join(' ');
}

/** A step as a rule would name it, without the options that only quieten it. */
export const ruleForm = ({ words }: ShellStep): string =>
  words.filter((word) => !/^(?:-q|--(?:quiet|silent|no-(?:audit|fund|progress)))$/.test(word)).join(' ');

/** The part of a step that sets it apart from the other, so that one lesson has one wording. */
export function contrastOf(step: ShellStep, other: ShellStep): string {
  const { words } = step;
  if (words[0] === other.words[0]) {
    return words
      .filter((word, position) => position === 0 || isVerb(word) || !other.words.includes(word))
      .join(' ');
  }
  // Of two runners, each is named up to the thing that both run.
  const names = other.words.map(baseName);
  const shared = words
    .map(baseName)
    .findIndex((word) => isVerb(word) && word !== 'run' && names.includes(word));
  if (shared >= 0) return words.slice(0, shared + 1).join(' ');
  const end = words.findIndex((word, position) => position > 0 && !isVerb(word));
  return words.slice(0, end < 0 ? undefined : end).join(' ');
}

const PLACE =
  /^(?:-C|--(?:cwd|dir|directory|prefix|project|filter|workspace|config|port|cache[\w-]*))(?:=|$)|TMPDIR/;

/** Whether the difference can explain the error: another program, another place, or a word that the error names. */
export function bearsOn(error: string, failed: ShellStep, next: ShellStep): boolean {
  const letters = ({ program }: ShellStep) => program.split('').sort().join('');
  const isTypo = failed.program !== next.program && letters(failed) === letters(next);
  if (failed.words[0] !== next.words[0]) return !isTypo;
  const named = error.split(/[\s'"`:=,]+/);
  const dropped = failed.args.filter((arg) => !next.args.includes(arg));
  const added = next.args.filter((arg) => !failed.args.includes(arg));
  return [...dropped, ...added].some((arg) => named.includes(arg)) || added.some((arg) => PLACE.test(arg));
}
