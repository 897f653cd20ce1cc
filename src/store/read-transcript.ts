import { PromptHistory, type PromptSession } from '../core/agents/claude/prompt-history';
import { TranscriptReader } from '../core/agents/claude/reader';
import { type HistoryBase, opensLikeRollout, RolloutReader } from '../core/agents/codex/reader';
import { type Damage, JsonLines } from '../core/jsonl/json-lines';
import { concatenate, LONGEST_LINE, NEWLINE, splitAtLineEnds } from '../core/jsonl/lines';
import { BrokenArchive, unpack } from '../core/jsonl/unpack';
import { Cancelled, messageOf } from '../core/problem';
import type { Agent, Session } from '../core/session/session';
import { plural } from '../core/text/wording';
import type { Files } from '../ports/files';
import { warnOnProblem } from '../ports/run';
import { maskerFor, type ReadingContext } from '../ports/workspace';
import { stampOf } from './cache';
import { ancestorsOf, rolloutIdsOf, sessionIdOf, threadNameOf } from './rollouts';
import { startingCallOf, subagentFilesOf } from './subagent-files';

const CHUNK_BYTES = 1024 * 1024;
/** A few milliseconds of work, even where the records are small and the code is still cold. */
const STEP_BYTES = 128 * 1024;
const HEAD_CHUNK_BYTES = 32 * 1024;
const TAIL_BYTES = 2048;
const MOST_LINES_NAMED = 10;

export interface TranscriptHead {
  /** The first working folder, unmasked. */
  readonly cwd: string;
  readonly start: number;
  /** A session of Codex, of the desktop app or of Cowork, which no cleanup takes. */
  readonly neverExpires?: true;
  readonly agent: Agent;
}

interface WholeTranscript {
  readonly session: Session;
  /** The last working folder, unmasked. */
  readonly lastCwd: string;
}

type Reader = TranscriptReader | RolloutReader;

/** A file may have been renamed, so its first bytes have a say. */
function readerFor(context: ReadingContext, path: string, opening: Uint8Array = new Uint8Array()): Reader {
  const isRollout = rolloutIdsOf(path) !== undefined || opensLikeRollout(opening);
  return new (isRollout ? RolloutReader : TranscriptReader)(sessionIdOf(path), maskerFor(context));
}

function warnOfNoSession({ run }: ReadingContext, path: string, reader: Reader): void {
  if (reader instanceof TranscriptReader)
    return run.warn(`${path} was skipped: it holds no Claude Code conversation.`);
  const cause = reader.isUnknownFormat
    ? 'it has replies, but its messages are in a format that Questlog does not know. Update Questlog, or report it'
    : 'it holds no conversation of its own';
  run.warn(`${path} was skipped: ${cause}.`);
}

/** Warns of what it could not read. Undefined, after a warning, when the file is unreadable or holds no conversation. */
export const readWholeTranscript = (
  context: ReadingContext,
  path: string,
): Promise<WholeTranscript | undefined> => new GrowingTranscript(path).read(context);

/** Where a reading stopped, and all that is needed to go on from there. */
interface Bookmark {
  reader: Reader;
  /** The settings that the reader masks by. */
  readonly patterns: string;
  /** By path: the stamp of each subagent's file that the reader has had. */
  readonly subagentStamps: Map<string, string>;
  offset: number;
  /** The bytes before `offset`. They hold a record's id and time, so a file that was rewritten will not have them. */
  tail: Uint8Array;
}

/** A transcript that can be read again and again, each time at the cost of what was appended. */
export class GrowingTranscript {
  #bookmark?: Bookmark;

  constructor(readonly path: string) {}

  /** As `readWholeTranscript`. */
  async read(context: ReadingContext): Promise<WholeTranscript | undefined> {
    const { path } = this;
    const earlier = await this.#takeBookmark(context);
    const mark = earlier ?? {
      reader: readerFor(context, path),
      patterns: patternsOf(context),
      subagentStamps: new Map<string, string>(),
      offset: 0,
      tail: new Uint8Array(),
    };
    const known = mark.reader.damage.length;
    if (!earlier && mark.reader instanceof RolloutReader && !(await inherit(context, path, mark.reader)))
      return undefined;
    let unpackedTo = mark.offset;
    const take = (chunk: Uint8Array) => {
      if (unpackedTo === 0 && mark.reader instanceof TranscriptReader)
        mark.reader = readerFor(context, path, chunk);
      unpackedTo += chunk.length;
      mark.reader.push(chunk);
    };
    if (!(await feed(context, path, take, { chunks: advancing(mark, context.machine.files, path) })))
      return undefined;
    const { reader } = mark;
    if (reader instanceof RolloutReader) reader.indexedName = await threadNameOf(context, path);
    else await warnOnProblem(context.run, readSubagents(context, path, reader, mark.subagentStamps));

    // A compressed or UTF-16 file cannot be taken up in the middle, nor can a line that was read as the last.
    const canGoOn = unpackedTo === mark.offset && (earlier !== undefined || mark.tail.at(-1) === NEWLINE);
    const isMidLine = canGoOn && mark.tail.at(-1) !== NEWLINE;
    const { session, damage } = isMidLine ? reader.soFar() : reader.finish();
    if (canGoOn) this.#bookmark = mark;
    reportDamage(context, path, damage.slice(known));
    if (!session) warnOfNoSession(context, path, reader);
    return session && { session, lastCwd: reader.outline.lastCwd };
  }

  /** Taken, so that a reading that fails half way leaves none. Undefined when it no longer fits the file. */
  async #takeBookmark(context: ReadingContext): Promise<Bookmark | undefined> {
    const mark = this.#bookmark;
    this.#bookmark = undefined;
    if (mark?.patterns !== patternsOf(context) || !(await context.machine.files.stat(this.path)))
      return undefined;
    const { offset, tail } = mark;
    for await (const bytes of context.machine.files.chunks(this.path, tail.length, offset - tail.length)) {
      return tail.every((byte, index) => byte === bytes[index]) ? mark : undefined;
    }
    return undefined;
  }
}

const patternsOf = ({ settings }: ReadingContext): string => JSON.stringify(settings.secretPatterns);

/** The rest of the file. Moves the bookmark along. */
async function* advancing(mark: Bookmark, files: Files, path: string): AsyncIterable<Uint8Array> {
  for await (const chunk of files.chunks(path, CHUNK_BYTES, mark.offset)) {
    mark.offset += chunk.length;
    mark.tail = concatenate([mark.tail, chunk.subarray(-TAIL_BYTES)]).subarray(-TAIL_BYTES);
    yield chunk;
  }
}

async function readSubagents(
  context: ReadingContext,
  path: string,
  reader: TranscriptReader,
  subagentStamps: Map<string, string>,
) {
  const { files } = context.machine;
  for (const file of await subagentFilesOf(files, path, sessionIdOf(path), reader.subagents.agentIds)) {
    const stat = await files.stat(file.path);
    if (!stat?.size || subagentStamps.get(file.path) === stampOf(stat)) continue;
    const records = reader.subagentReader({
      agentId: file.agentId,
      runId: file.runId,
      call: await startingCallOf(files, file),
    });
    if (await feed(context, file.path, (chunk) => records.push(chunk)))
      subagentStamps.set(file.path, stampOf(stat));
    records.end();
    reportDamage(context, file.path, records.damage);
  }
}

export type ReadTranscript = (path: string) => Promise<Session | undefined>;

export const readTranscript = async (context: ReadingContext, path: string): Promise<Session | undefined> =>
  (await readWholeTranscript(context, path))?.session;

/** Reads only as far as the first words. Undefined when the file holds no conversation of its own. */
export async function readTranscriptHead(
  context: ReadingContext,
  path: string,
): Promise<TranscriptHead | undefined> {
  const reader = await readUntil(context, path, ({ outline }) => outline.hasBegun && outline.cwd !== '');
  if (!reader || (reader instanceof RolloutReader && reader.isSubagent)) return undefined;

  const { session, damage } = reader.finish();
  const { cwd, neverExpires } = reader.outline;
  if (session)
    return { agent: session.agent, cwd, start: session.start, ...(neverExpires && { neverExpires }) };
  // Nothing will read this file again, so this is the only chance to say why it gave no session.
  reportDamage(context, path, damage);
  if (reader instanceof RolloutReader && reader.isUnknownFormat) warnOfNoSession(context, path, reader);
  return undefined;
}

async function readUntil(
  context: ReadingContext,
  path: string,
  isEnough: (reader: Reader) => boolean,
): Promise<Reader | undefined> {
  let reader: Reader | undefined;
  const take = (chunk: Uint8Array) => (reader ??= readerFor(context, path, chunk)).push(chunk);
  return (await feed(context, path, take, { isEnough: () => reader !== undefined && isEnough(reader) }))
    ? reader
    : undefined;
}

/** Feeds in the files whose start a reverted or forked rollout has by reference. False when one cannot be read. */
async function inherit(context: ReadingContext, path: string, reader: RolloutReader): Promise<boolean> {
  async function baseOf(file: string): Promise<HistoryBase | undefined> {
    const opened = await readUntil(context, file, ({ outline }) => outline.cwd !== '' || outline.hasBegun);
    return opened instanceof RolloutReader ? opened.base : undefined;
  }
  for (const { path: earlier, end, isSameThread } of await ancestorsOf(context, path, baseOf)) {
    const records = reader.inherit(end, isSameThread);
    if (!(await feed(context, earlier, (chunk) => records.push(chunk)))) return false;
    records.finish();
  }
  return true;
}

/** The sessions that a history.jsonl remembers: the user's prompts, and nothing of the agent's. */
export async function readPromptHistory(context: ReadingContext, path: string): Promise<PromptSession[]> {
  if (!(await context.machine.files.stat(path))) return [];
  const history = new PromptHistory(maskerFor(context));
  const rows = new JsonLines((row, line) => history.add(row, line));
  if (!(await feed(context, path, (chunk) => rows.push(chunk)))) return [];
  rows.end();
  reportDamage(context, path, rows.damage);
  return history.finish();
}

/** False, after a warning, when the file cannot be read. */
async function feed(
  { machine, run }: ReadingContext,
  path: string,
  take: (chunk: Uint8Array) => void,
  { isEnough, chunks }: { isEnough?: () => boolean; chunks?: AsyncIterable<Uint8Array> } = {},
): Promise<boolean> {
  try {
    const source = chunks ?? machine.files.chunks(path, isEnough ? HEAD_CHUNK_BYTES : CHUNK_BYTES);
    for await (const chunk of unpack(source)) {
      for (const step of splitAtLineEnds(chunk, STEP_BYTES)) {
        take(step);
        if (isEnough?.()) return true;
        await run.yieldToUi();
      }
    }
    return true;
  } catch (error) {
    if (error instanceof Cancelled) throw error;
    if (error instanceof BrokenArchive) {
      run.warn(`${path}: the compressed data is cut short or corrupt. What came before the fault was read.`);
      return true;
    }
    const reason = messageOf(error);
    run.warn(reason.includes(path) ? `${reason} It was skipped.` : `${path} was skipped: ${reason}.`);
    return false;
  }
}

function reportDamage({ run }: ReadingContext, path: string, damage: readonly Damage[]): void {
  const reasons = {
    unreadable: 'skipped text that is not a whole JSON record',
    'too-long': `skipped a line longer than the limit of ${LONGEST_LINE / 1024 / 1024} MB`,
  };
  for (const { line, kind } of damage.slice(0, MOST_LINES_NAMED)) {
    run.warn(`${path}:${line}: ${reasons[kind]}. The rest of the file was read.`);
  }
  const unnamed = damage.length - MOST_LINES_NAMED;
  if (unnamed > 0) run.warn(`${path}: skipped damaged text in ${plural(unnamed, 'more place')}.`);
}
