import { basename } from 'node:path';
import { PromptHistory, type RememberedSession } from '../core/agents/claude/prompt-history';
import { TranscriptReader } from '../core/agents/claude/reader';
import { type Damage, JsonLines } from '../core/jsonl/json-lines';
import { LineSplitter, LONGEST_LINE, splitAtLineEnds } from '../core/jsonl/lines';
import { BrokenArchive, unpack } from '../core/jsonl/unpack';
import { Cancelled, messageOf } from '../core/problem';
import type { Session } from '../core/session/session';
import { maskerFor, type ReadingContext } from '../ports/workspace';

const CHUNK_BYTES = 1024 * 1024;
/** A few milliseconds of work, even where the records are small and the code is still cold. */
const STEP_BYTES = 128 * 1024;
const HEAD_CHUNK_BYTES = 32 * 1024;
const MOST_LINES_NAMED = 10;

export interface TranscriptHead {
  /** The first working folder, unmasked. */
  readonly cwd: string;
  readonly start: number;
  /** A session of the desktop app or of Cowork, which the cleanup spares. */
  readonly neverExpires?: true;
}

export interface WholeTranscript {
  readonly session: Session;
  /** The last working folder, unmasked. */
  readonly lastCwd: string;
}

export const sessionIdOf = (path: string): string => basename(path).replace(/(?:\.jsonl?)?(?:\.gz)?$/i, '');

/** Warns of what it could not read. Undefined, after a warning, when the file is unreadable or holds no conversation. */
export async function readWholeTranscript(
  context: ReadingContext,
  path: string,
): Promise<WholeTranscript | undefined> {
  const reader = new TranscriptReader(sessionIdOf(path), maskerFor(context));
  if (!(await feed(context, path, (chunk) => reader.push(chunk)))) return undefined;
  const { session, damage } = reader.finish();
  reportDamage(context, path, damage);
  if (!session) context.run.warn(`${path} was skipped: it holds no Claude Code conversation.`);
  return session && { session, lastCwd: reader.builder.lastCwd };
}

export const readTranscript = async (context: ReadingContext, path: string): Promise<Session | undefined> =>
  (await readWholeTranscript(context, path))?.session;

/** Reads only as far as the first words. Undefined when the file holds no conversation. */
export async function readTranscriptHead(
  context: ReadingContext,
  path: string,
): Promise<TranscriptHead | undefined> {
  const reader = new TranscriptReader(sessionIdOf(path), maskerFor(context));
  const isEnough = () => reader.builder.hasBegun && reader.builder.cwd !== '';
  const wasRead = await feed(context, path, (chunk) => reader.push(chunk), isEnough);
  if (!wasRead) return undefined;
  const { session, damage } = reader.finish();
  const { cwd, neverExpires } = reader.builder;
  if (session) return { cwd, start: session.start, ...(neverExpires && { neverExpires }) };
  // Nothing will read this file again, so this is the only chance to say why it gave no session.
  reportDamage(context, path, damage);
  return undefined;
}

/** The sessions that a history.jsonl remembers: the user's prompts, and nothing of the agent's. */
export async function readPromptHistory(context: ReadingContext, path: string): Promise<RememberedSession[]> {
  if (!(await context.machine.files.stat(path))) return [];
  const history = new PromptHistory(maskerFor(context));
  const parser = new JsonLines((row, line) => history.add(row, line));
  const splitter = new LineSplitter(parser);
  if (!(await feed(context, path, (chunk) => splitter.push(chunk)))) return [];
  splitter.end();
  parser.flush();
  reportDamage(context, path, parser.damage);
  return history.finish();
}

/** False, after a warning, when the file cannot be read. */
async function feed(
  { machine, run }: ReadingContext,
  path: string,
  take: (chunk: Uint8Array) => void,
  isEnough?: () => boolean,
): Promise<boolean> {
  try {
    for await (const chunk of unpack(machine.files.chunks(path, isEnough ? HEAD_CHUNK_BYTES : CHUNK_BYTES))) {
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
  if (unnamed > 0) run.warn(`${path}: skipped damaged text in ${unnamed} more places.`);
}
