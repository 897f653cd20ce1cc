import { excerpt, PLAN } from '../../session/excerpts';
import type { PullRequest, Task, ToolCall } from '../../session/session';
import { asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { changedTasks } from '../calls';
import { type AgentContent, type Content, type Draft, maskedPullRequest, proseOf } from '../drafts';
import { checklistOf, describeCalls, pullRequestsIn } from './calls';
import { addOutput, addReport, commandLine, type RawCall, rawCallOf, SCRIPT_TOOL } from './raw-call';

/** One reply of the agent's. Its raw calls keep their raw text only while more of them may still come. */
interface Reply {
  readonly draft: Draft;
  readonly content: AgentContent;
  readonly parts: Part[];
  /** Once a result is in, what the agent does next is another reply. */
  hasResult?: true;
}

interface Part {
  readonly reply: Reply;
  raw?: RawCall;
  calls: readonly ToolCall[];
  pullRequests: readonly PullRequest[];
}

/** A command may run on while many others come and go, but not for ever. */
const MOST_OPEN = 200;
const POLLING_TOOLS = new Set(['write_stdin', 'wait']);
const PROPOSED_PLAN = /<proposed_plan>[^]*?(?:<\/proposed_plan>|$)/g;
/** The desktop app draws these as buttons. */
const DIRECTIVE = /^::[a-z-]+\{.*\}\s*$/gm;

/** What the replies need of the conversation that they are a part of. */
export interface ReplyThread {
  readonly cwd: string;
  readonly drafts: readonly Draft[];
  open(content: Content): Draft;
  claimLine(draft: Draft): void;
}

/** Gathers the agent's words, calls and results into its turns. */
export class Replies {
  readonly #all: Reply[] = [];
  #current?: Reply;
  /** By call id, and by the id of a process or script that is still running. */
  readonly #open = new Map<string, Part>();
  /** Each with the position of the reply that sent it. */
  #checklists: { readonly tasks: readonly Task[]; readonly position: number }[] = [];
  #lastWords = '';
  /** The latest, and the position of the turn that answered it. */
  #plan?: { readonly part: Part; answeredAt?: number };

  constructor(
    private readonly thread: ReplyThread,
    private readonly masker: Masker,
  ) {}

  /** Whatever the agent does next starts a new reply. */
  interrupt(): void {
    this.#current = undefined;
    this.#lastWords = '';
  }

  /** What was withdrawn, from this position on, neither changed the checklist nor made or answered a plan. */
  rewind(position: number): void {
    this.#checklists = this.#checklists.filter((checklist) => checklist.position < position);
    if (!this.#plan) return;
    const { part, answeredAt = -1 } = this.#plan;
    if (part.reply.draft.position >= position) this.#plan = undefined;
    else if (answeredAt >= position) {
      this.#plan = { part };
      part.calls = part.calls.map((call) => ({ ...call, status: 'unknown' }));
    }
  }

  /** The same words may be logged both as a response and as an item. */
  say(texts: readonly string[]): void {
    const words = texts.join('\n\n').replace(PROPOSED_PLAN, '').replace(DIRECTIVE, '').trim();
    if (words === '' || words === this.#lastWords) return;
    this.#lastWords = words;
    if (this.#current?.parts.length) this.#current = undefined;
    const { content } = this.#reply();
    content.text = [content.text, proseOf([words], this.masker)].filter(Boolean).join('\n\n');
  }

  call(item: JsonObject): void {
    const raw = rawCallOf(item);
    const id = asText(item.call_id ?? item.id);
    const polled =
      POLLING_TOOLS.has(raw.tool) &&
      this.#open.get(`running ${String(raw.input.session_id ?? raw.input.cell_id)}`);
    if (polled) return this.#track(id, polled);
    if (raw.tool === 'update_plan') {
      const tasks = checklistOf(raw.input);
      raw.tasks = changedTasks(this.#checklists.at(-1)?.tasks ?? [], tasks);
      this.#checklists.push({ tasks, position: this.#reply().draft.position });
    }
    if (raw.tool === 'web_search') raw.status = 'ok';
    this.#track(id, this.#add(raw));
  }

  /** Returns the raw call that the output belongs to. */
  output(item: JsonObject): RawCall | undefined {
    const part = this.#open.get(asText(item.call_id));
    if (this.#current) this.#current.hasResult = true;
    if (!part) return undefined;
    this.thread.claimLine(part.reply.draft);
    const running = part.raw && addOutput(part.raw, item.output ?? item.tools);
    if (running) this.#track(`running ${running}`, part);
    return part.raw;
  }

  /** Codex's own report of a command or a patch outranks what it told the model. */
  report(report: JsonObject): void {
    const id = asText(report.call_id ?? report.id);
    const command = commandLine(report.command);
    const isSame = ({ raw }: Part) =>
      raw &&
      !raw.hasEnded &&
      raw.tool !== SCRIPT_TOOL &&
      (command ? raw.commands[0] === command : raw.files.length > 0);
    const part = this.#open.get(id) ?? this.#current?.parts.find(isSame) ?? this.#nested(command);
    this.#track(id, part);
    this.thread.claimLine(part.reply.draft);
    if (part.raw) addReport(part.raw, report);
  }

  propose(plan: string): void {
    this.#plan = { part: this.#add(undefined) };
    this.#plan.part.calls = [
      {
        kind: 'plan',
        tool: 'plan',
        target: '',
        input: excerpt(plan, PLAN, this.masker),
        status: 'unknown',
        output: '',
      },
    ];
  }

  /** False when no plan was waiting for an answer. */
  answerPlan(status: ToolCall['status']): boolean {
    const plan = this.#plan;
    if (!plan || plan.answeredAt !== undefined) return false;
    plan.answeredAt = this.thread.drafts.length;
    plan.part.calls = plan.part.calls.map((call) => ({ ...call, status }));
    return true;
  }

  /** Fills in each reply's calls as they stand. More records may follow. */
  describe(): void {
    for (const { content, parts } of this.#all) {
      for (const part of parts) this.#describe(part);
      content.calls.splice(0, Infinity, ...parts.flatMap(({ calls }) => calls));
      const pullRequests = parts.flatMap((part) => part.pullRequests);
      if (pullRequests.length > 0) content.pullRequests = pullRequests;
    }
  }

  /** What a script did is reported under ids of its own, and then tells more than the script's text. */
  #nested(command: string): Part {
    const script = [...this.#open.values()].findLast(({ raw }) => raw?.tool === SCRIPT_TOOL && !raw.hasEnded);
    if (script) Object.assign(script, { raw: undefined, calls: [] });
    const raw: RawCall = {
      tool: 'shell',
      input: {},
      commands: command ? [command] : [],
      files: [],
      output: '',
      status: 'unknown',
    };
    const part = this.#add(raw);
    // Without a call to pair it with, the report is also the result.
    part.reply.hasResult = true;
    return part;
  }

  #add(raw: RawCall | undefined): Part {
    const part: Part = { reply: this.#reply(), raw, calls: [], pullRequests: [] };
    part.reply.parts.push(part);
    return part;
  }

  #reply(): Reply {
    if (!this.#current || this.#current.hasResult) {
      const content: AgentContent = { role: 'agent', text: '', calls: [] };
      this.#current = { draft: this.thread.open(content), content, parts: [] };
      this.#all.push(this.#current);
    }
    this.thread.claimLine(this.#current.draft);
    return this.#current;
  }

  #track(id: string, part: Part): void {
    this.#open.set(id, part);
    for (const [oldId, old] of this.#open) {
      if (this.#open.size <= MOST_OPEN) return;
      this.#open.delete(oldId);
      if ([...this.#open.values()].includes(old)) continue;
      this.#describe(old);
      old.raw = undefined;
    }
  }

  #describe(part: Part): void {
    if (!part.raw) return;
    part.calls = describeCalls(part.raw, this.thread.cwd, this.masker);
    part.pullRequests = pullRequestsIn(part.raw).map((request) => maskedPullRequest(request, this.masker));
  }
}
