import { addTo } from '../../collections';
import { hasChanged } from '../../session/calls';
import { excerpt } from '../../session/excerpts';
import type { SubagentWork, ToolCall, Turn } from '../../session/session';
import { asText } from '../../text/json';
import type { Masker } from '../../text/mask';
import type { SourceRecord, ToolResult, ToolUse } from './record';
import { type Clues, launchOf, REPORT, type Step, Subagent } from './subagent';

/** A call of the session's own that starts a subagent, or wakes one. */
interface Launch extends Clues {
  /** As the session was told it. */
  report: string;
  readonly callCount: number;
}

type TimedLaunch = Launch & { readonly time: number };

const NO_CLUES: Clues = { call: '', agentId: '', runId: '', brief: '' };
const SUREST_FIRST = ['call', 'agentId', 'runId', 'brief'] as const;
const MOST_FAILURES = 5;
const NOTIFIED_ID = /^<task-notification>\s*<task-id>([^<]{1,200})</;

/** Gathers the work of a session's subagents, wherever it was logged, and puts it under the calls that asked for it. */
export class Subagents {
  private readonly agents = new Map<string, Subagent>();
  /** By uuid, for records that name no agent and are known only by their parents. */
  private readonly threads = new Map<string, string>();
  private readonly launches = new Map<string, Launch>();
  private readonly idOfCall = new WeakMap<ToolCall, string>();
  /** A forked subagent's file opens with a copy of what the session did. */
  private readonly ownChanges = new Set<string | undefined>();

  constructor(private readonly masker: Masker) {}

  /** The ids of the subagents that the session started. Empty for one whose id it was not told. */
  get agentIds(): string[] {
    return [...this.launches.values()].map(({ agentId }) => agentId);
  }

  noteCall(call: ToolCall, use: ToolUse, result: ToolResult | undefined): void {
    if (hasChanged(call)) this.ownChanges.add(use.id);
    this.noteLaunch(use, result);
    if (this.launches.has(use.id)) this.idOfCall.set(call, use.id);
  }

  /** Takes a call when it is made, since its subagent may be at work long before there is a result. */
  noteLaunch(use: ToolUse, result?: ToolResult): void {
    const clues = launchOf(use, result);
    if (!clues) return;
    const { status, totalToolUseCount } = result?.detail ?? {};
    const text = status === 'completed' ? asText(result?.text.split(/\nagentId: |\n<usage>/, 1)[0]) : '';
    const callCount = typeof totalToolUseCount === 'number' ? totalToolUseCount : 0;
    this.launches.set(use.id, { ...clues, report: excerpt(text, REPORT, this.masker), callCount });
  }

  /** Takes every record of the main file. `cwd` is the session's. */
  add(record: SourceRecord, cwd: string): void {
    const { body, uuid, parent, agentId = '' } = record;
    if (body.kind === 'progress') {
      const clues = { call: body.call, agentId: body.agentId };
      this.agent(body.agentId || body.call, clues, cwd).add(body.record);
    } else if (record.isSidechain) {
      const name = agentId || (this.threads.get(parent ?? '') ?? uuid);
      this.threads.set(uuid, name);
      this.agent(name, { agentId }, cwd).add(record);
    } else if (body.kind !== 'reply' && 'texts' in body) this.noteNotification(body.texts[0] ?? '');
  }

  /** For the records of a subagent's own file, which take the place of any copies in the main one. */
  open(clues: Omit<Clues, 'brief'>, cwd: string): Subagent {
    const call = clues.call || (this.agents.get(clues.agentId)?.clues.call ?? '');
    this.agents.delete(clues.agentId);
    return this.agent(clues.agentId, { ...clues, call }, cwd);
  }

  /** A subagent that no call can be found for is left out. */
  attachTo(turns: readonly Turn[]): readonly Turn[] {
    if (this.launches.size === 0) return turns;
    const launches = turns.flatMap((turn) =>
      (turn.role === 'agent' ? turn.calls : []).flatMap((call) => {
        const launch = this.launchBy(call);
        return launch ? { ...launch, time: turn.time } : [];
      }),
    );
    const steps = this.stepsByCall(launches);
    const withWork = (call: ToolCall): ToolCall => {
      const launch = this.launchBy(call);
      const subagent = launch && condense(launch, steps.get(launch.call) ?? []);
      return subagent ? { ...call, subagent } : call;
    };
    return turns.map((turn) => (turn.role === 'agent' ? { ...turn, calls: turn.calls.map(withWork) } : turn));
  }

  private launchBy(call: ToolCall): Launch | undefined {
    const id = this.idOfCall.get(call);
    return id === undefined ? undefined : this.launches.get(id);
  }

  /** A subagent that was woken again works for the call that woke it, and one that it starts works for the same. */
  private stepsByCall(launches: readonly TimedLaunch[]): Map<string, Step[]> {
    const known = [...launches];
    const assigned = new Map<string, Step[]>();
    const owners = new Map<TimedLaunch, TimedLaunch>();
    const startOf = ({ steps }: Subagent) => steps[0]?.time ?? 0;
    for (const agent of [...this.agents.values()].sort((a, b) => startOf(a) - startOf(b))) {
      const first = starterOf(agent.clues, startOf(agent), known);
      if (!first) continue;
      const wakers = launches.filter(({ agentId }) => agentId !== '' && agentId === agent.clues.agentId);
      for (const step of agent.steps.filter(({ id }) => !this.ownChanges.has(id))) {
        const launch = wakers.findLast(({ time }) => time <= step.time) ?? owners.get(first) ?? first;
        addTo(assigned, launch.call, step);
        if (!step.launch) continue;
        const nested = { ...launch, ...step.launch, time: step.time };
        known.push(nested);
        owners.set(nested, launch);
      }
    }
    return assigned;
  }

  private agent(name: string, clues: Partial<Clues>, cwd: string): Subagent {
    const agent = this.agents.get(name) ?? new Subagent({ ...NO_CLUES, ...clues }, cwd, this.masker);
    this.agents.set(name, agent);
    return agent;
  }

  /** A subagent that ran in the background reports in a notice. */
  private noteNotification(text: string): void {
    const id = NOTIFIED_ID.exec(text)?.[1];
    const launch = id && [...this.launches.values()].findLast(({ agentId }) => agentId === id);
    if (!launch) return;
    const [start, end] = [text.indexOf('<result>'), text.lastIndexOf('</result>')];
    if (start >= 0 && end > start)
      launch.report = excerpt(text.slice(start + '<result>'.length, end), REPORT, this.masker);
  }
}

/** The same prompt may be given twice, and then the later call that came in time is the one. */
function starterOf(clues: Clues, start: number, launches: readonly TimedLaunch[]): TimedLaunch | undefined {
  for (const clue of SUREST_FIRST) {
    const matching = launches.filter((launch) => clues[clue] !== '' && launch[clue] === clues[clue]);
    if (matching.length > 0) return matching.findLast(({ time }) => time <= start) ?? matching[0];
  }
  return undefined;
}

function condense(launch: Launch, unordered: readonly Step[]): SubagentWork | undefined {
  const steps = unordered.toSorted((a, b) => a.time - b.time);
  const kept = steps.flatMap(({ call }) => call ?? []);
  const lastFailures = kept.filter((call) => !hasChanged(call)).slice(-MOST_FAILURES);
  const calls = kept.filter((call) => hasChanged(call) || lastFailures.includes(call));
  const callCount = Math.max(launch.callCount, steps.filter(({ id }) => id !== undefined).length);
  const report = launch.report || (steps.at(-1)?.words ?? '');
  return callCount > 0 || report !== '' ? { calls, callCount, report } : undefined;
}
