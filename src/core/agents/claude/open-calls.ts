import type { ToolCall } from '../../session/session';
import type { Draft } from '../drafts';
import type { ToolResult, ToolUse } from './record';

interface OpenCall {
  readonly use: ToolUse;
  readonly draft: Draft;
  readonly calls: ToolCall[];
  readonly index: number;
}

const AWAITED: ToolCall = { kind: 'other', tool: '', target: '', input: '', status: 'unknown', output: '' };

/** Results come within a few records, so the oldest of this many open calls is not going to get one. */
const MOST_OPEN = 200;

/** Pairs calls with their results, which come later and in any order, or never. */
export class OpenCalls {
  private readonly byId = new Map<string, OpenCall>();

  constructor(private readonly describe: (use: ToolUse, result: ToolResult | undefined) => ToolCall) {}

  /** Reserves the call's place at the end of `calls`. */
  open(use: ToolUse, draft: Draft, calls: ToolCall[]): void {
    this.close(use.id);
    if (this.byId.size >= MOST_OPEN) this.close(this.byId.keys().next().value ?? '');
    this.byId.set(use.id, { use, draft, calls, index: calls.push(AWAITED) - 1 });
  }

  /** Fills the call's place. Undefined when no such call is open. */
  close(id: string, result?: ToolResult): OpenCall | undefined {
    const call = this.byId.get(id);
    if (!call) return undefined;
    this.byId.delete(id);
    call.calls[call.index] = this.describe(call.use, result);
    return call;
  }

  /** Fills the place of each call that has no result so far. It stays open for one. */
  describeOpen(): void {
    for (const { use, calls, index } of this.byId.values()) calls[index] = this.describe(use, undefined);
  }
}
