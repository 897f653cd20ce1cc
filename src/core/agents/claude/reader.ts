import { type Damage, JsonLines } from '../../jsonl/json-lines';
import { LineSplitter } from '../../jsonl/lines';
import { excerpt } from '../../session/excerpts';
import { withMasksCounted } from '../../session/merge';
import { timeSpanOf } from '../../session/times';
import type { Session, Turn } from '../../session/session';
import type { Masker } from '../../text/mask';
import type { Outline, Reading, SessionReader } from '../session-reader';
import { Conversation } from './conversation';
import { readQuickly } from './fast-path';
import { type SourceRecord, type TitleSource, toRecord } from './record';
import type { Clues } from './subagent';
import { Subagents } from './subagents';

/** Hands on the records in chunks of UTF-8. Only chunks that are Buffers take the fast path. */
export class RecordReader {
  private readonly plainPath = new JsonLines((json, line) => this.take(toRecord(json), line));
  private readonly splitter = new LineSplitter({
    line: (bytes, start, end, number) => this.readLine(bytes, start, end, number),
    tooLong: (number) => this.plainPath.tooLong(number),
  });

  constructor(private readonly take: (record: SourceRecord, line: number) => void) {}

  get damage(): readonly Damage[] {
    return this.plainPath.damage;
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  end(): void {
    this.splitter.end();
    this.plainPath.flush();
  }

  private readLine(bytes: Uint8Array, start: number, end: number, number: number): void {
    const record = readQuickly(bytes, start, end);
    if (!record) return this.plainPath.line(bytes, start, end, number);
    this.plainPath.flush();
    this.take(record, number);
  }
}

/** Raise this when the same transcript would read differently, so that cached results are made again. */
export const READER_VERSION = 3;

/** Claude Code's cleanup spares the sessions of its desktop app and of Cowork. */
const DESKTOP_ENTRYPOINT = /^(?:claude-desktop|local-agent)/;
const NAME = { head: 200, tail: 0 };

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
  private lastBranch = '';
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

  soFar(): Reading {
    return { session: this.session(), damage: this.records.damage };
  }

  finish(): Reading {
    this.records.end();
    return this.soFar();
  }

  /** For the file of one of the session's subagents. It may be read again once it has grown. */
  subagentReader(clues: Omit<Clues, 'brief'>): RecordReader {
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
    if (record.branch !== this.lastBranch) this.enterBranch(record.branch);
    if (body.kind === 'reply') {
      this.side = undefined;
      if (body.model !== '') this.models.add(body.model);
    } else if (body.kind === 'title' && body.title !== '') {
      if (body.source === 'summary') this.summaries.set(body.leaf, body.title);
      else this.titles.set(body.source, body.title);
    }
  }

  private enterBranch(branch: string): void {
    this.lastBranch = branch;
    if (branch === '' || branch === 'HEAD') return;
    this.gitBranches.delete(branch);
    this.gitBranches.add(branch);
  }

  /** Undefined when the transcript holds no conversation. */
  private session(): Session | undefined {
    const turns = this.main.hasBegun ? this.subagents.attachTo(this.main.turns()) : this.subagentTurns();
    if (turns.length === 0) return undefined;
    const name = (text: string) => excerpt(text, NAME, this.masker);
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
