import { hasChanged } from '../../session/calls';
import { type Allowance, excerpt } from '../../session/excerpts';
import type { ToolCall } from '../../session/session';
import { hash } from '../../text/hash';
import { asText } from '../../text/json';
import type { Masker } from '../../text/mask';
import { timeOf } from '../../time/calendar';
import { describeCall } from './calls';
import type { SourceRecord, ToolResult, ToolUse } from './record';
import { kindOfTool } from './tools';

/** What a call, or a subagent's own records, say about which subagent is meant. Empty where they do not say. */
export interface Clues {
  readonly call: string;
  readonly agentId: string;
  /** Of a workflow, which starts many. */
  readonly runId: string;
  /** A hash of the prompt. */
  readonly brief: string;
}

/** One call of a subagent's, or something that it said. */
export interface Step {
  readonly time: number;
  readonly id?: string;
  /** Only a call that changed something or failed is kept. */
  call?: ToolCall;
  /** For a call that started a further subagent. */
  launch?: Clues;
  readonly words?: string;
}

export const REPORT: Allowance = { head: 1200, tail: 600 };
const OWN_WORKTREE = /^.*[\\/]\.claude[\\/]worktrees[\\/][^\\/]+/;

const briefOf = (prompt: string): string => (prompt.trim() === '' ? '' : hash(prompt.trim()));

/** Undefined for a call that neither starts a subagent nor wakes one. */
export function launchOf({ id, tool, input }: ToolUse, result: ToolResult | undefined): Clues | undefined {
  const detail = result?.detail ?? {};
  const agentId = asText(detail.agentId ?? (tool === 'SendMessage' ? input.to : input.resume));
  if (agentId === '' && kindOfTool(tool, false) !== 'subagent') return undefined;
  return { call: id, agentId, runId: asText(detail.runId), brief: briefOf(asText(input.prompt)) };
}

/** Condenses the records of one subagent as they come. */
export class Subagent {
  readonly steps: Step[] = [];
  private readonly open = new Map<string, { readonly use: ToolUse; readonly step: Step }>();
  private readonly seen = new Set<string>();

  constructor(
    public clues: Clues,
    private cwd: string,
    private readonly masker: Masker,
  ) {}

  add({ body, cwd, timestamp }: SourceRecord): void {
    // Its paths are then relative to its own checkout, as the repository knows them.
    this.cwd = OWN_WORKTREE.exec(cwd)?.[0] ?? this.cwd;
    const time = timeOf(timestamp);
    if (body.kind === 'reply') {
      const words = excerpt(body.texts.join('\n\n'), REPORT, this.masker);
      if (words !== '') this.steps.push({ time, words });
      for (const use of body.uses) this.addUse(use, time);
    } else if (body.kind === 'message') {
      if (this.clues.brief === '') this.clues = { ...this.clues, brief: briefOf(body.texts.join('\n')) };
      for (const result of body.results) this.addResult(result);
    }
  }

  private addUse(use: ToolUse, time: number): void {
    if (this.seen.has(use.id)) return;
    this.seen.add(use.id);
    const step = { time, id: use.id, launch: launchOf(use, undefined) };
    this.steps.push(step);
    this.open.set(use.id, { use, step });
  }

  private addResult(result: ToolResult): void {
    const { use, step } = this.open.get(result.id) ?? {};
    if (!use || !step) return;
    this.open.delete(result.id);
    step.launch = launchOf(use, result);
    const isLooking = ['read', 'search', 'fetch'].includes(kindOfTool(use.tool, false));
    if (isLooking) return;
    const call = describeCall(use, result, this.cwd, this.masker);
    if (!hasChanged(call) && call.status !== 'failed') return;
    step.call = step.time > 0 ? { ...call, time: step.time } : call;
  }
}
