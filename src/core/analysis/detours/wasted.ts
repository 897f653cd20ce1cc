import { isSearch, isShell } from '../../session/calls';
import type { ToolCall, Turn } from '../../session/session';
import { mainSteps, onlyLooks, operandsOf } from '../../session/shell';
import { baseName } from '../../text/file-name';
import { shorten } from '../../text/wording';
import { plain } from '../conversation/plain-text';
import type { TreeNode, WastedSegment } from './tree';

const FEWEST_MISSES = 3;
const SEARCH_COMMAND =
  /^(?:cd \S{1,300} && )?(?:e?grep|rg|find|fd|ls|which|git grep|Select-String|Get-ChildItem) /;
const NOTHING_FOUND =
  /^(?:Exit code 1\s*)?(?:$|No (?:files|matches|results) found|Found 0 |\(Bash completed with no output)/;

interface Miss {
  readonly turn: Turn;
  readonly index: number;
  readonly call: ToolCall;
}

/** Runs in which the agent only looked around, and at least every second turn found nothing. */
export function findWasted(nodes: readonly TreeNode[]): WastedSegment[] {
  const runs: Miss[][] = [[]];
  nodes.forEach(({ turn, class: turnClass }, index) => {
    const calls = turn.role === 'agent' && turnClass === 'normal' ? turn.calls : [];
    const misses = calls.filter(foundNothing);
    const [call] = misses;
    const isLooking = () => calls.length > 0 && calls.every(onlyLooks);
    const previous = runs.at(-1)?.at(-1);
    if (previous && (!isLooking() || index - previous.index > 2)) runs.push([]);
    if (call && isLooking() && 2 * misses.length >= calls.length) runs.at(-1)?.push({ turn, index, call });
  });
  return runs.flatMap((run) => {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || run.length < FEWEST_MISSES) return [];
    return { from: first.turn.id, to: last.turn.id, topic: shorten(plain(sought(first.call)), 60) };
  });
}

const isAnySearch = (call: ToolCall): boolean =>
  isSearch(call) || (isShell(call) && SEARCH_COMMAND.test(call.target));
export const foundNothing = (call: ToolCall): boolean => isAnySearch(call) && NOTHING_FOUND.test(call.output);

/** The pattern or name that a search asks for. */
function sought(call: ToolCall): string {
  const [step] = isShell(call) ? mainSteps(call.target) : [];
  if (!step) return call.target;
  const name = step.args.find((_, position) => /^-i?name$/.test(step.args[position - 1] ?? ''));
  const operand = operandsOf(step).find((word) => word !== 'grep') ?? step.text;
  return name ?? (step.program === 'ls' ? baseName(operand) : operand);
}
