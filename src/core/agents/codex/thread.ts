import type { Turn, TurnId } from '../../session/session';
import { hash } from '../../text/hash';
import { asObject, asText, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { MINUTE } from '../../time/calendar';
import {
  addLine,
  answerContent,
  compactionContent,
  type Content,
  contentOf,
  declineContent,
  type Draft,
  finishTurns,
  hasContent,
} from '../drafts';
import { textsOf } from './raw-call';
import { Replies, type ReplyThread } from './replies';
import {
  answersInMessage,
  answersInOutput,
  isMachineText,
  parseCodexText,
  shellCommandIn,
} from './user-text';

/** Turns that Codex imported from Claude Code, whose own transcript tells them. */
const IMPORTED = 'external-import-turn-';
/** A turn id this long is unique by itself, and a fork keeps it. */
const UNIQUE_ID = 20;

/** What a rollout's header says of who speaks in it. */
interface Header {
  /** The thread, or the one that it was forked from. */
  readonly root: string;
  /** Of a fork: when it was made. */
  readonly forkedAt?: number;
  /** The oldest generation, which logs no events. */
  readonly isFlat: boolean;
  /** A script or another agent writes the prompts. */
  readonly isProgram: boolean;
}

/** Makes turns of a thread's records, which it takes in order. */
export class Thread implements ReplyThread {
  cwd = '';
  header: Header = { root: '', isFlat: false, isProgram: false };
  /** Whether any prompt was understood, also one that made no turn. */
  hasPrompts = false;
  readonly drafts: Draft[] = [];

  readonly #replies: Replies;
  /** For each prompt that still stands: how many drafts came before it. */
  readonly #prompts: number[] = [];
  readonly #abandoned = new Set<TurnId>();
  readonly #replaces = new Map<TurnId, TurnId>();
  #rewoundTo?: TurnId;
  readonly #counts = new Map<string, number>();
  turnId = '';
  #place = { line: 0, time: 0 };
  #isUnderWay = false;
  #isPlanning = false;
  /** While a review runs. It has one prompt, which Codex writes and may log twice. */
  #review?: { prompt?: string; turnId?: string };
  /** What the person said last, while it may still be logged a second time. */
  #echo?: { readonly texts: readonly string[]; readonly style: string; readonly draft: Draft };

  constructor(
    private readonly id: string,
    private readonly masker: Masker,
  ) {
    this.#replies = new Replies(this, masker);
  }

  add(type: string, payload: JsonObject, line: number, time: number): void {
    this.#place = { line, time };
    const isStart =
      type === 'turn_context' || /^(?:task|turn)_started$|^item_completed$/.test(asText(payload.type));
    if (isStart) this.#enterTurn(payload);
    const isImported = this.turnId.startsWith(IMPORTED);
    this.hasPrompts ||= isImported;
    if (isImported) return;

    if (type === 'compacted') this.#addEvent(compactionContent(''));
    else if (type === 'response_item') this.#addResponse(payload);
    else if (type === 'event_msg')
      this.#addNotice(payload.type === 'item_completed' ? asObject(payload.item) : payload);
  }

  turns(): Turn[] {
    this.#replies.describe();
    return finishTurns(this.drafts, []).map((turn) => {
      const replaces = this.#replaces.get(turn.id);
      return {
        ...turn,
        ...(this.#abandoned.has(turn.id) && { abandoned: true }),
        ...(replaces && { replaces }),
      };
    });
  }

  /** A rollback or a revert withdraws all that came after this many drafts. */
  abandonAfter(count: number): void {
    const withdrawn = this.drafts.slice(count).filter(({ id }) => !this.#abandoned.has(id));
    for (const { id } of withdrawn) this.#abandoned.add(id);
    while ((this.#prompts.at(-1) ?? -1) >= count) this.#prompts.pop();
    this.#rewoundTo = withdrawn[0]?.id ?? this.#rewoundTo;
    this.#review = undefined;
    this.#replies.rewind(count);
    this.#endTurn();
  }

  /**
   * Codex rewrites its files, so a key rests on neither line nor time. It is the place within Codex's turn, which a
   * fork shares. Old files have no turn ids until they are migrated, so the place within the thread stands beside it.
   */
  open(content: Content): Draft {
    const next = (name: string) =>
      `${name}:${this.#counts.set(name, (this.#counts.get(name) ?? 0) + 1).get(name)}`;
    const prompt =
      content.role === 'user' ? content.text : this.drafts[this.#prompts.at(-1) ?? -1]?.content.text;
    const placeIn = (thread: string) => hash(next(`${thread}:${content.role}:${prompt}`));
    const inThread = placeIn(this.id);
    const { root, forkedAt } = this.header;
    const { line, time } = this.#place;
    const scope = this.turnId.length < UNIQUE_ID ? `${root || this.id}:${this.turnId}` : this.turnId;
    // Without turn ids, a fork's copies are known only by being written as it began.
    const isCopy = forkedAt !== undefined && time < forkedAt + MINUTE;
    const shared = this.turnId !== '' ? next(`${scope}:${content.role}`) : isCopy && placeIn(root);
    const keys = shared ? { key: shared, formerKey: inThread } : { key: inThread };
    const draft: Draft = {
      id: `T${this.drafts.length + 1}`,
      position: this.drafts.length,
      lines: [line],
      time,
      ...keys,
      content,
    };
    this.drafts.push(draft);
    if (content.role === 'agent') this.#isUnderWay = true;
    return draft;
  }

  claimLine(draft: Draft): void {
    addLine(draft, this.#place.line);
  }

  #enterTurn({ turn_id: id, collaboration_mode_kind: kind, collaboration_mode: mode }: JsonObject): void {
    if (kind ?? mode) this.#isPlanning = (kind ?? asObject(mode).mode) === 'plan';
    if (asText(id) === '' || id === this.turnId) return;
    this.turnId = asText(id);
    this.#endTurn();
  }

  #endTurn(): void {
    this.#isUnderWay = false;
    this.#replies.interrupt();
  }

  #addResponse(item: JsonObject): void {
    const type = asText(item.type);
    if (type.endsWith('_call')) return this.#replies.call(item);
    if (type.endsWith('_output')) return this.#addResult(item);
    if (type !== 'message') return;
    const texts = textsOf(item.content);
    if (item.role === 'assistant') return this.#replies.say(texts);
    if (item.role !== 'user') return;

    // Elsewhere these repeat the user events, among much machine text.
    const own = texts.filter((text) => (this.header.isFlat ? !isMachineText(text) : shellCommandIn(text)));
    if (own.length > 0) this.#addPrompt(own.join('\n'), 'response');
  }

  #addResult(item: JsonObject): void {
    const raw = this.#replies.output(item);
    if (raw?.status === 'declined') return this.#addEvent(declineContent(raw.tool, false, '', this.masker));
    const questions = raw?.tool === 'request_user_input' ? answersInOutput(raw.input, raw.output) : [];
    if (questions.length === 0) return;
    this.#replies.interrupt();
    const typed = questions.filter(({ answer, options }) => !options.some(({ label }) => label === answer));
    this.#echo = {
      texts: typed.map(({ answer }) => answer.trim()),
      style: 'answer',
      draft: this.open(answerContent(questions, this.masker)),
    };
  }

  #addNotice(notice: JsonObject): void {
    switch (notice.type) {
      case 'user_message':
        return this.#addPrompt(asText(notice.message), 'event');
      case 'UserMessage':
        return this.#addPrompt(textsOf(notice.content).join('\n'), 'item');
      case 'AgentMessage':
        return this.#replies.say(textsOf(notice.content));
      case 'Plan':
        return this.#replies.propose(asText(notice.text));
      case 'exec_command_end':
      case 'CommandExecution':
      case 'patch_apply_end':
      case 'FileChange':
        return /^user_?shell$/i.test(asText(notice.source)) ? undefined : this.#replies.report(notice);
      case 'ContextCompaction':
        return this.#addEvent(compactionContent(''));
      case 'entered_review_mode':
      case 'EnteredReviewMode':
        return this.#enterReview(notice);
      case 'exited_review_mode':
      case 'ExitedReviewMode':
        this.#review = undefined;
        return;
      case 'thread_rolled_back':
        return this.#rollBack(Number(notice.num_turns));
      case 'turn_aborted':
        if (notice.reason === 'interrupted')
          this.#addEvent({ role: 'event', kind: 'interruption', text: 'Interrupted by the user' });
        this.#review = undefined;
        return this.#endTurn();
      case 'task_complete':
      case 'turn_complete':
        return this.#endTurn();
    }
  }

  #enterReview({ target }: JsonObject): void {
    this.hasPrompts = true;
    this.#review = {};
    const text = `/review ${asText(asObject(target).instructions)}`.trim();
    this.#addEvent(contentOf({ kind: 'command', text }, 'prompt', this.masker));
  }

  /** A review that was killed logs no exit, so other words in a later turn end it. */
  #isReviewPrompt(message: string): boolean {
    if (!this.#review) return false;
    const { prompt = message, turnId = this.turnId } = this.#review;
    const isOwn = prompt === message || (turnId !== '' && turnId === this.turnId);
    this.#review = isOwn ? { prompt, turnId } : undefined;
    return isOwn;
  }

  #rollBack(count: number): void {
    const first = count > 0 ? (this.#prompts.at(-count) ?? this.#prompts[0]) : undefined;
    if (first !== undefined) this.abandonAfter(first);
  }

  /** Several records may tell of one event. */
  #addEvent(content: Content): void {
    const last = this.drafts.at(-1);
    if (last && hasContent(last, content)) return this.claimLine(last);
    this.#replies.interrupt();
    this.open(content);
  }

  #addPrompt(message: string, style: string): void {
    this.hasPrompts = true;
    if (this.#isReviewPrompt(message)) return;
    const echo = this.#echo;
    this.#echo = undefined;
    const isFresh = echo?.style === 'answer' || echo?.draft === this.drafts.at(-1);
    if (echo && isFresh && echo.style !== style && echo.texts.includes(message.trim()))
      return this.claimLine(echo.draft);

    const content = this.#contentOf(message);
    const isShell = content?.role === 'event' && content.kind === 'shell';
    const position = this.drafts.length;
    const draft = content && this.open(content);
    if (!isShell) this.#prompts.push(position);
    if (!draft) return;
    this.#replies.interrupt();
    this.#echo = { texts: [message.trim()], style, draft };
    if (this.#rewoundTo) this.#replaces.set(draft.id, this.#rewoundTo);
    this.#rewoundTo = undefined;
  }

  #contentOf(message: string): Content | undefined {
    const answers = answersInMessage(message);
    if (answers.length > 0) return answerContent(answers, this.masker);
    const parsed = parseCodexText(message);
    if (!parsed) return undefined;
    if (this.header.isProgram)
      return contentOf({ kind: 'automatic', text: parsed.text }, 'prompt', this.masker);
    if (parsed.kind === 'plan' && (this.#replies.answerPlan('ok') || parsed.text === '')) {
      return { role: 'event', kind: 'command', text: 'Accepted the plan' };
    }
    if (parsed.kind !== 'words') return contentOf(parsed, 'prompt', this.masker);
    if (this.#isUnderWay && this.turnId !== '') return contentOf(parsed, 'queued', this.masker);
    const turnsDownPlan =
      this.#replies.answerPlan(this.#isPlanning ? 'declined' : 'unknown') && this.#isPlanning;
    return contentOf(parsed, turnsDownPlan ? 'plan-rejection' : 'prompt', this.masker);
  }
}
