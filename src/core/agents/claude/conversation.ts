import type { PullRequest, ToolCall, Turn } from '../../session/session';
import { hash } from '../../text/hash';
import { asText } from '../../text/json';
import type { Masker } from '../../text/mask';
import { timeOf } from '../../time/calendar';
import {
  addLine,
  type AgentContent,
  answerContent,
  compactionContent,
  type Content,
  contentOf,
  declineContent,
  type Draft,
  finishTurns,
  hasContent,
  maskedPullRequest,
  proseOf,
  type UserText,
} from '../drafts';
import { pullRequestAt, pullRequestsOf } from '../shell-output';
import { Branches } from './branches';
import { describeCall } from './calls';
import { OpenCalls } from './open-calls';
import { Queue } from './queue';
import type { Message, QueueOperation, Reply, SourceRecord, ToolResult, ToolUse } from './record';
import { answersOf, reasonOf, statusOf } from './results';
import { Senders } from './senders';
import type { Subagents } from './subagents';
import { kindOfTool } from './tools';
import { Tasks } from './tasks';
import { asTyped, parseUserText, parseTypedText, recapOf, summaryOf } from './user-text';

/** Makes turns of records, which it takes in the order of the file. */
export class Conversation {
  readonly branches = new Branches();
  /** The first working folder, unmasked. */
  cwd = '';

  private readonly drafts: Draft[] = [];
  private readonly keys = new Set<string>();
  private readonly queue = new Queue();
  private readonly openCalls = new OpenCalls((use, result) => this.describe(use, result));
  private readonly senders = new Senders();
  private readonly tasks: Tasks;
  /** By address: the reply that has it. */
  private readonly pullRequests = new Map<string, AgentContent>();
  private reply?: { readonly id: string; readonly draft: Draft; readonly content: AgentContent };
  private position = 0;
  private line = 0;

  constructor(
    private readonly sessionId: string,
    private readonly masker: Masker,
    private readonly subagents?: Subagents,
  ) {
    this.tasks = new Tasks(masker);
  }

  add(record: SourceRecord, line: number): void {
    if (this.branches.has(record.uuid)) return;
    this.line = line;
    this.cwd ||= record.cwd;
    this.branches.add(record, ++this.position);
    const { body } = record;
    if (body.kind === 'reply') this.addReply(record, body);
    else if (body.kind === 'message') this.addMessage(record, body);
    else if (body.kind === 'queue') this.addQueueOperation(record, body);
    else if (body.kind === 'absorbed') this.addAbsorbed(record, body);
    else if (body.kind === 'compaction') this.open(record, compactionContent(body.trigger));
    else if (body.kind === 'summary') this.addSummary(summaryOf(body.text, this.masker));
    else if (body.kind === 'recap') this.addRecap(recapOf(body.text, this.masker));
    else if (body.kind === 'pull-request') this.addPullRequest(this.reply?.draft, pullRequestAt(body.url));
  }

  /** As they stand. More records may follow. */
  turns(): Turn[] {
    this.openCalls.describeOpen();
    return finishTurns(this.drafts, this.branches.rewinds);
  }

  get hasBegun(): boolean {
    return this.drafts.some(({ content, isWithdrawn }) => content.role !== 'event' && !isWithdrawn);
  }

  private addReply(record: SourceRecord, body: Reply): void {
    this.queue.noteReply();
    const prose = proseOf(body.texts, this.masker);
    if (prose === '' && body.uses.length === 0) return;
    if (body.id === '' || this.reply?.id !== body.id) {
      const content: AgentContent = { role: 'agent', text: '', calls: [] };
      this.reply = { id: body.id, draft: this.open(record, content), content };
    }
    const { draft, content } = this.reply;
    addLine(draft, this.line);
    if (prose !== '') content.text = content.text === '' ? prose : `${content.text}\n\n${prose}`;
    for (const use of body.uses) {
      this.senders.noteCall(use);
      this.subagents?.noteLaunch(use);
      this.openCalls.open(use, draft, content.calls);
    }
  }

  private describe(use: ToolUse, result: ToolResult | undefined): ToolCall {
    const call = describeCall(use, result, this.cwd, this.masker);
    this.subagents?.noteCall(call, use, result);
    const tasks =
      result && call.kind === 'tasks' && call.status === 'ok' ? this.tasks.changedBy(use, result) : [];
    return tasks.length > 0 ? { ...call, tasks } : call;
  }

  private addSummary(summary: string): void {
    const draft = this.drafts.findLast(({ content }) => content.role !== 'user');
    if (summary === '' || draft?.content.role !== 'event' || draft.content.kind !== 'compaction') return;
    draft.content = { ...draft.content, summary };
  }

  private addRecap(recap: string): void {
    if (this.reply && recap !== '') this.reply.content.recap = recap;
  }

  /** Claude Code logs the link again and again, and may do so before the result that has the title. */
  private addPullRequest(draft: Draft | undefined, request: PullRequest | undefined): void {
    if (draft?.content.role !== 'agent' || !request) return;
    const holder = this.pullRequests.get(request.url);
    if (holder && request.title === undefined) return;
    const content = holder ?? draft.content;
    const masked = maskedPullRequest(request, this.masker);
    content.pullRequests = [...(content.pullRequests ?? []).filter(({ url }) => url !== masked.url), masked];
    this.pullRequests.set(request.url, content);
  }

  private addMessage(record: SourceRecord, body: Message): void {
    const response = body.results.map((result) => this.addResult(result)).find(Boolean);
    if (body.author === 'machine' && !response) return this.markAutomatic(body.texts);
    const parsed = body.author === 'machine' ? undefined : parseUserText(body.texts, body.author === 'typed');
    if (response?.role === 'user') {
      const comment = parsed?.kind === 'words' ? `\n${contentOf(parsed, 'comment', this.masker).text}` : '';
      this.addResponse(record, { ...response, text: response.text + comment });
      return;
    }
    if (response) this.addResponse(record, response);
    // A subagent's prompt, like an accepted plan, is in the words of an agent.
    const isBrief = parsed?.kind === 'words' && (body.author === 'plan' || record.isSidechain);
    const via = body.results.length > 0 ? 'comment' : 'prompt';
    if (isBrief) this.addUserText(record, { kind: 'plan', text: parsed.text }, via);
    else if (
      parsed?.kind === 'words' &&
      via === 'prompt' &&
      this.senders.isProgram(record, body, asTyped(parsed))
    ) {
      this.addUserText(record, automatic(parsed), via);
    } else this.addUserText(record, parsed, via);
  }

  private addAbsorbed(record: SourceRecord, { author, texts }: Pick<Message, 'author' | 'texts'>): void {
    if (author === 'machine') return this.markAutomatic(texts);
    const parsed = parseUserText(texts, author === 'typed');
    const isScheduled = parsed && author !== 'typed' && this.senders.isScheduled(asTyped(parsed));
    this.addUserText(record, isScheduled ? automatic(parsed) : parsed, 'queued');
  }

  /** The queue does not say who wrote a message. Its turn stays when it proves a machine's, so that no id moves. */
  private markAutomatic(texts: readonly string[]): void {
    const parsed = parseUserText(texts, true);
    if (!parsed) return;
    for (const draft of this.queue.takeAutomatic(asTyped(parsed))) {
      draft.content = contentOf(automatic(parsed), 'queued', this.masker);
      addLine(draft, this.line);
    }
  }

  /** Closes the call, and returns what the user said or did in answer to it, if anything. */
  private addResult(result: ToolResult): Content | undefined {
    const call = this.openCalls.close(result.id, result);
    if (call) addLine(call.draft, this.line);
    for (const request of pullRequestsOf(asText(call?.use.input.command), result.text))
      this.addPullRequest(call?.draft, request);
    const status = statusOf(result);
    const reason = status === 'declined' ? reasonOf(result) : '';
    const questions = reason === '' ? answersOf(call?.use, result) : [];
    if (questions.length > 0) return answerContent(questions, this.masker);
    if (status !== 'declined') return undefined;
    const tool = call?.use.tool ?? '';
    return declineContent(tool, kindOfTool(tool, false) === 'plan', reason, this.masker);
  }

  /** One refusal can be logged on each of several parallel calls. */
  private addResponse(record: SourceRecord, content: Content): void {
    const last = this.drafts.at(-1);
    if (last && hasContent(last, content)) addLine(last, this.line);
    else this.open(record, content);
  }

  private addUserText(
    record: SourceRecord,
    parsed: UserText | undefined,
    via: 'prompt' | 'queued' | 'comment',
  ): void {
    if (!parsed) return;
    const isPrompt = via === 'prompt' && parsed.kind === 'words';
    const said = contentOf(parsed, via, this.masker);
    const isSuggested = 'author' in record.body && record.body.author === 'suggestion';
    const content: Content = isSuggested && said.role === 'user' ? { ...said, suggested: true } : said;
    if (isPrompt && !this.branches.addPrompt(record, content.text, this.position)) return;
    const [first, ...joined] = this.queue.deliver(
      asTyped(parsed),
      via === 'prompt' ? 'record' : 'attachment',
    );
    if (!first) {
      this.open(record, content);
      return;
    }
    for (const draft of joined) {
      first.lines.push(...draft.lines);
      draft.isWithdrawn = true;
    }
    this.deliver(first, record, content);
  }

  /** The turn stays where it was typed. It takes the key that a resumed session's copy will have. */
  private deliver(draft: Draft, record: SourceRecord, content: Content): void {
    const hasWaited = this.reply !== undefined && this.reply.draft.position > draft.position;
    const isQueued = content.role === 'user' && content.via === 'prompt' && hasWaited;
    draft.content = isQueued ? { ...content, via: 'queued' } : content;
    draft.formerKey = draft.key;
    draft.key = this.keyFor(record);
    draft.deliveredAt = this.position;
    addLine(draft, this.line);
  }

  private addQueueOperation(record: SourceRecord, { operation, texts }: QueueOperation): void {
    const parsed = parseTypedText(texts);
    const text = parsed ? asTyped(parsed) : '';
    if (operation === 'dequeue') this.queue.dequeue();
    else if (operation === 'remove') this.queue.remove(texts.length > 0 ? text : undefined);
    else if (operation === 'popAll') {
      for (const draft of this.queue.recall(text)) draft.isWithdrawn = true;
    } else if (operation === 'enqueue') {
      // These rows have no uuid, so a repeated one shows only in its time and text.
      if (this.keys.has(sourceOf(record, this.sessionId))) return;
      const sent = parsed && this.senders.isScheduled(text) ? automatic(parsed) : parsed;
      const hasTurn = sent && (parsed?.kind === 'words' || parsed?.kind === 'automatic');
      const content = hasTurn ? contentOf(sent, 'queued', this.masker) : undefined;
      this.queue.enqueue(text, content && this.open(record, content));
    }
  }

  private open(record: SourceRecord, content: Content): Draft {
    const draft: Draft = {
      id: `T${this.drafts.length + 1}`,
      position: this.position,
      lines: [this.line],
      time: timeOf(record.timestamp),
      key: this.keyFor(record),
      content,
    };
    this.drafts.push(draft);
    return draft;
  }

  private keyFor(record: SourceRecord): string {
    const source = sourceOf(record, this.sessionId);
    const key = this.keys.has(source) ? `${source}#${this.drafts.length + 1}` : source;
    this.keys.add(key);
    return key;
  }
}

const automatic = (parsed: UserText): UserText => ({ kind: 'automatic', text: asTyped(parsed) });

/** Names a record by what a copy of it in a resumed or forked session still shares. */
function sourceOf({ body, forkedFrom, uuid, timestamp }: SourceRecord, sessionId: string): string {
  if (body.kind === 'reply' && body.id !== '') return body.id;
  if (forkedFrom !== '' || uuid !== '') return forkedFrom || uuid;
  return hash(`${timeOf(timestamp) || sessionId} ${'texts' in body ? body.texts.join() : ''}`);
}
