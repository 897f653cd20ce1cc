import { type Damage, JsonLines } from '../../jsonl/json-lines';
import { withMasksCounted } from '../../session/masks';
import { timeSpanOf } from '../../session/times';
import type { Session, Turn } from '../../session/session';
import type { Masker } from '../../text/mask';
import { maskedName } from '../calls';
import { noteBranch, type Outline, type ReadResult, type SessionReader } from '../session-reader';
import { Conversation } from './conversation';
import { readQuickly } from './fast-path';
import { type SourceRecord, type TitleSource, toRecord } from './record';
import type { Clues } from './subagent';
import { Subagents } from './subagents';

/** Hands on the records in chunks of UTF-8. Only chunks that are Buffers take the fast path. */
class RecordReader extends JsonLines {
  constructor(private readonly take: (record: SourceRecord, line: number) => void) {
    super((json, line) => take(toRecord(json), line));
  }

  override line(bytes: Uint8Array, start: number, end: number, number: number): void {
    const record = readQuickly(bytes, start, end);
    if (!record) return super.line(bytes, start, end, number);
    this.flush();
    this.take(record, number);
  }
}

/** Claude Code's cleanup spares the sessions of its desktop app and of Cowork. */
const DESKTOP_ENTRYPOINT = /^(?:claude-desktop|local-agent)/;

/** Gathers the records of one transcript, and of its subagents' files, into a session. */
export class TranscriptReader implements SessionReader {
  readonly subagents: Subagents;
  private readonly records = new RecordReader((record, line) => this.add(record, line));
  private lastCwd = '';
  private neverExpires = false;
  private readonly main: Conversation;
  /** Subagents' records are turns only in a file that holds nothing else. */
  private side: Conversation | undefined;
  private readonly gitBranches = new Set<string>();
  private readonly models = new Set<string>();
  private readonly titles = new Map<TitleSource, string>();
  private readonly summaries = new Map<string, string>();
  private readonly maskedBefore: number;

  constructor(
    private readonly id: string,
    private readonly masker: Masker,
  ) {
    this.subagents = new Subagents(masker);
    this.main = new Conversation(id, masker, this.subagents);
    this.side = new Conversation(id, masker);
    this.maskedBefore = masker.count;
  }

  get outline(): Outline {
    return {
      hasBegun: this.main.hasBegun,
      cwd: this.cwd,
      lastCwd: this.lastCwd,
      neverExpires: this.neverExpires,
    };
  }

  push(chunk: Uint8Array): void {
    this.records.push(chunk);
  }

  get damage(): readonly Damage[] {
    return this.records.damage;
  }

  soFar(): ReadResult {
    return { session: this.session(), damage: this.records.damage };
  }

  finish(): ReadResult {
    this.records.end();
    return this.soFar();
  }

  /** For the file of one of the session's subagents. It may be read again once it has grown. */
  subagentReader(clues: Omit<Clues, 'brief'>): JsonLines {
    const subagent = this.subagents.open(clues, this.cwd);
    return new RecordReader((record) => subagent.add(record));
  }

  private get cwd(): string {
    return this.main.cwd || (this.side?.cwd ?? '');
  }

  private add(record: SourceRecord, line: number): void {
    if (record.cwd !== '' && record.cwd !== this.lastCwd) this.masker.learnHome(record.cwd);
    this.subagents.add(record, this.cwd);
    if (record.isSidechain) {
      this.side?.add(record, line);
      return;
    }
    this.main.add(record, line);
    const { body } = record;
    if (record.cwd !== '') this.lastCwd = record.cwd;
    if (body.kind === 'message') this.neverExpires ||= DESKTOP_ENTRYPOINT.test(body.entrypoint);
    if (body.kind === 'link' || body.kind === 'progress') return;
    noteBranch(this.gitBranches, record.branch);
    if (body.kind === 'reply') {
      this.side = undefined;
      if (body.model !== '') this.models.add(body.model);
    } else if (body.kind === 'title' && body.title !== '') {
      if (body.source === 'summary') this.summaries.set(body.leaf, body.title);
      else this.titles.set(body.source, body.title);
    }
  }

  /** Undefined when the transcript holds no conversation. */
  private session(): Session | undefined {
    const turns = this.main.hasBegun ? this.subagents.attachTo(this.main.turns()) : this.subagentTurns();
    if (turns.length === 0) return undefined;
    const name = (text: string) => maskedName(text, this.masker);
    const title = this.title();
    const session: Session = {
      id: this.id,
      agent: 'claude',
      origin: 'transcript',
      cwd: this.masker.mask(this.cwd),
      ...(title !== undefined && { title: name(title) }),
      branches: [...this.gitBranches].map(name),
      models: [...this.models].map(name),
      ...timeSpanOf(turns),
      maskedSecrets: 0,
      turns,
    };
    return this.masker.count === this.maskedBefore ? session : withMasksCounted(session);
  }

  /** Claude Code warms subagents up with an empty exchange, which is no conversation. */
  private subagentTurns(): Turn[] {
    const turns = this.side?.hasBegun ? this.side.turns() : [];
    return turns.length > 1 ? turns : [];
  }

  /** An old summary often describes another session, and says so by its leaf. */
  private title(): string | undefined {
    const summary = [...this.summaries].findLast(([leaf]) => this.main.branches.has(leaf));
    return this.titles.get('custom-title') ?? this.titles.get('ai-title') ?? summary?.[1];
  }
}
