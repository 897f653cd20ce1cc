import { type Damage, JsonLines } from '../../jsonl/json-lines';
import { withMasksCounted } from '../../session/masks';
import type { Session } from '../../session/session';
import { timeSpanOf } from '../../session/times';
import { hash } from '../../text/hash';
import { asObject, asText, isObject, type JsonObject } from '../../text/json';
import type { Masker } from '../../text/mask';
import { timeOf } from '../../time/calendar';
import { maskedName } from '../calls';
import { noteBranch, type Outline, type ReadResult, type SessionReader } from '../session-reader';
import { textsOf } from './raw-call';
import { Thread } from './thread';

/** `rollout-<time>-<thread id>`, and after a revert `_<rollout id>`. */
const ROLLOUT_NAME = /^rollout-\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-([^_]+)(?:_(.+))?$/;
const ROLLOUT_OPENING = /"payload"\s*:\s*\{|"record_type"|^\W*"id"[^{]{0,200}"instructions"/;
const FLAT_CWD = /<environment_context>[^]*?(?:<cwd>|Current working directory: )([^<\n]+)/;

/** Undefined for a file that is not named as Codex names them. `name` has no extension. */
export function rolloutIdsIn(name: string): { thread: string; rollout: string } | undefined {
  const [, thread, rollout] = ROLLOUT_NAME.exec(name) ?? [];
  return thread === undefined ? undefined : { thread, rollout: rollout ?? thread };
}

export const opensLikeRollout = (bytes: Uint8Array): boolean =>
  ROLLOUT_OPENING.test(new TextDecoder().decode(bytes.subarray(0, 400)));

/** The start of another rollout, which this one has by reference after a revert or a fork. */
export interface HistoryBase {
  readonly rollout: string;
  /** The ordinal of the first record that is not inherited. */
  readonly end: number;
}

/** Reads any of Codex's three generations of rollouts. */
export class RolloutReader implements SessionReader {
  /** The name that the thread has in Codex's index. */
  indexedName = '';
  base?: HistoryBase;
  /** A subagent's or a review's thread, whose prompts are inherited or written by a machine. */
  isSubagent = false;

  readonly #thread: Thread;
  readonly #own = new JsonLines((json, line) => this.#add(json, line));
  readonly #branches = new Set<string>();
  readonly #models = new Set<string>();
  #name = '';
  #hasHeader = false;
  #lastCwd = '';
  #headerTime = 0;
  /** A sync tool or a crash may repeat lines. */
  readonly #seen = new Set<string>();

  constructor(
    private readonly id: string,
    private readonly masker: Masker,
  ) {
    this.#thread = new Thread(id, masker);
  }

  get outline(): Outline {
    const { drafts, cwd, hasPrompts } = this.#thread;
    const hasBegun =
      (hasPrompts && drafts.some(({ content }) => content.role !== 'event')) || this.isSubagent;
    return { hasBegun, cwd, lastCwd: this.#lastCwd, neverExpires: true };
  }

  /** It has replies, but no prompt in any form that we know. */
  get isUnknownFormat(): boolean {
    return (
      !this.#thread.hasPrompts &&
      !this.isSubagent &&
      this.#thread.drafts.some(({ content }) => content.role === 'agent')
    );
  }

  get damage(): readonly Damage[] {
    return this.#own.damage;
  }

  push(chunk: Uint8Array): void {
    this.#own.push(chunk);
  }

  /** For an earlier file, before any of the own. What it holds from `end` on was abandoned, or is another thread's. */
  inherit(end: number, isSameThread: boolean): { push(chunk: Uint8Array): void; finish(): void } {
    let kept: number | undefined;
    const lines = new JsonLines((json, line) => {
      if (Number(json.ordinal ?? line - 1) >= end) kept ??= this.#thread.drafts.length;
      if (kept === undefined || isSameThread) this.#add(json, line);
    });
    return {
      push: (chunk) => lines.push(chunk),
      finish: () => {
        lines.end();
        this.#thread.abandonAfter(kept ?? this.#thread.drafts.length);
      },
    };
  }

  soFar(): ReadResult {
    return { session: this.#session(), damage: this.damage };
  }

  finish(): ReadResult {
    this.#own.end();
    return this.soFar();
  }

  #add(json: JsonObject, line: number): void {
    const isWrapped = isObject(json.payload);
    const payload = isWrapped ? asObject(json.payload) : json;
    const type = isWrapped
      ? asText(json.type)
      : 'type' in json
        ? 'response_item'
        : 'id' in json
          ? 'flat_header'
          : '';
    if (type === 'session_meta' || type === 'flat_header') return this.#addHeader(payload, !isWrapped);
    if (this.#isRepeat(json, payload)) return;

    if (type === 'turn_context') this.#enter(asText(payload.cwd));
    else if (!isWrapped && payload.role === 'user')
      this.#enter(FLAT_CWD.exec(textsOf(payload.content).join())?.[1]?.trim() ?? '');
    if (type === 'turn_context' && asText(payload.model) !== '') this.#models.add(asText(payload.model));
    if (payload.type === 'thread_name_updated') this.#name = asText(payload.thread_name);
    this.#thread.add(type, payload, line, timeOf(json.timestamp) || (isWrapped ? 0 : this.#headerTime));
  }

  #isRepeat({ timestamp }: JsonObject, payload: JsonObject): boolean {
    const said = payload.call_id ?? payload.message ?? payload.content ?? payload.item ?? payload.num_turns;
    if (timestamp === undefined || said === undefined) return false;
    const mark = hash(JSON.stringify([timestamp, payload.type, this.#thread.turnId, said]));
    return this.#seen.size === this.#seen.add(mark).size;
  }

  /** A resume or a fork repeats headers. The first is the file's own. */
  #addHeader(header: JsonObject, isFlat: boolean): void {
    if (!this.#hasHeader || header.id === this.id)
      noteBranch(this.#branches, asText(asObject(header.git).branch));
    const { source, history_base: base } = header;
    const isSubagent = isObject(source) && ('subagent' in source || 'internal' in source);
    const isProgram = isSubagent || source === 'exec' || source === 'mcp';
    // A person may take up a script's thread, in a file that inherits it.
    if (isObject(base)) this.#thread.header = { ...this.#thread.header, isProgram };
    if (this.#hasHeader) return;
    this.#hasHeader = true;
    this.#headerTime = timeOf(header.timestamp);
    this.#enter(asText(header.cwd));

    this.isSubagent = isSubagent;
    const parent = asText(header.forked_from_id);
    this.#thread.header = {
      root: parent || asText(header.id),
      forkedAt: parent === '' ? undefined : this.#headerTime,
      isFlat,
      isProgram,
    };
    if (isObject(base))
      this.base = { rollout: asText(base.thread_id), end: Number(base.end_ordinal_exclusive) };
  }

  #enter(cwd: string): void {
    if (cwd === '' || cwd === this.#lastCwd) return;
    this.masker.learnHome(cwd);
    this.#lastCwd = cwd;
    this.#thread.cwd ||= cwd;
  }

  #session(): Session | undefined {
    const turns = this.outline.hasBegun ? this.#thread.turns() : [];
    if (turns.length === 0) return undefined;
    const name = (text: string) => maskedName(text, this.masker);
    const title = name(this.indexedName || this.#name);
    return withMasksCounted({
      id: this.id,
      agent: 'codex',
      origin: 'transcript',
      cwd: this.masker.mask(this.#thread.cwd),
      ...(title !== '' && { title }),
      branches: [...this.#branches].map(name),
      models: [...this.#models].map(name),
      ...timeSpanOf(turns),
      maskedSecrets: 0,
      turns,
    });
  }
}
