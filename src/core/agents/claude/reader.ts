import { type Damage, JsonLines } from '../../jsonl/json-lines';
import { LineSplitter } from '../../jsonl/lines';
import { excerpt } from '../../session/excerpts';
import { timeSpanOf, withMasksCounted } from '../../session/merge';
import type { Session, Turn } from '../../session/session';
import type { Masker } from '../../text/mask';
import { Conversation } from './conversation';
import { FastPath } from './fast-path';
import { type SourceRecord, type TitleSource, toRecord } from './record';

interface ReadResult {
  /** Undefined when the transcript holds no conversation. */
  readonly session: Session | undefined;
  readonly damage: readonly Damage[];
}

/** Reads one transcript from chunks of UTF-8, cut anywhere. Only chunks that are Buffers take the fast path. */
export class TranscriptReader {
  readonly builder: SessionBuilder;
  private readonly fastPath = new FastPath();
  private readonly plainPath = new JsonLines((json, line) => this.builder.add(toRecord(json), line));
  private readonly splitter = new LineSplitter({
    line: (bytes, start, end, number) => this.readLine(bytes, start, end, number),
    tooLong: (number) => this.plainPath.tooLong(number),
  });

  constructor(id: string, masker: Masker) {
    this.builder = new SessionBuilder(id, masker);
  }

  push(chunk: Uint8Array): void {
    this.splitter.push(chunk);
  }

  finish(): ReadResult {
    this.splitter.end();
    this.plainPath.flush();
    return { session: this.builder.finish(), damage: this.plainPath.damage };
  }

  private readLine(bytes: Uint8Array, start: number, end: number, number: number): void {
    const record = this.fastPath.read(bytes, start, end);
    if (!record) return this.plainPath.line(bytes, start, end, number);
    this.plainPath.flush();
    this.builder.add(record, number);
  }
}

/** Raise this when the same transcript would read differently, so that cached results are made again. */
export const READER_VERSION = 2;

const DESKTOP_ENTRYPOINT = /^(?:claude-desktop|local-agent)/;
const NAME = { head: 200, tail: 0 };

/** Gathers one transcript's records into a session. */
class SessionBuilder {
  /** The last working folder, unmasked. */
  lastCwd = '';
  /** Claude Code's cleanup spares the sessions of its desktop app and of Cowork. */
  neverExpires = false;

  private readonly main: Conversation;
  /** Subagents' records count only in a file that holds nothing else. */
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
    this.main = new Conversation(id, masker);
    this.side = new Conversation(id, masker);
    this.maskedBefore = masker.count;
  }

  /** The first working folder, unmasked. */
  get cwd(): string {
    return this.main.cwd || (this.side?.cwd ?? '');
  }

  /** True once someone has spoken. Most stubs never get that far. */
  get hasBegun(): boolean {
    return this.main.hasBegun;
  }

  add(record: SourceRecord, line: number): void {
    if (record.isSidechain) {
      this.side?.add(record, line);
      return;
    }
    this.main.add(record, line);
    const { body } = record;
    if (record.cwd !== '') this.lastCwd = record.cwd;
    if (body.kind === 'message') this.neverExpires ||= DESKTOP_ENTRYPOINT.test(body.entrypoint);
    if (body.kind === 'link') return;
    if (record.branch !== '' && record.branch !== 'HEAD') this.gitBranches.add(record.branch);
    if (body.kind === 'reply') {
      this.side = undefined;
      if (body.model !== '') this.models.add(body.model);
    } else if (body.kind === 'title' && body.title !== '') {
      if (body.source === 'summary') this.summaries.set(body.leaf, body.title);
      else this.titles.set(body.source, body.title);
    }
  }

  /** Undefined when the transcript holds no conversation. */
  finish(): Session | undefined {
    const turns = this.hasBegun ? this.main.finish() : this.subagentTurns();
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
    const turns = this.side?.hasBegun ? this.side.finish() : [];
    return turns.length > 1 ? turns : [];
  }

  /** An old summary often describes another session, and says so by its leaf. */
  private title(): string | undefined {
    const summary = [...this.summaries].findLast(([leaf]) => this.main.branches.has(leaf));
    return this.titles.get('custom-title') ?? this.titles.get('ai-title') ?? summary?.[1];
  }
}
