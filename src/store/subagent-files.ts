import { basename, dirname, join } from 'node:path';
import { asObject, asText, parseJson } from '../core/text/json';
import { type Files, readText } from '../ports/files';

interface SubagentFile {
  readonly path: string;
  readonly agentId: string;
  /** The folder that it lies in, which is a workflow's run for the agents of one. */
  readonly runId: string;
}

const AGENT_FILE = /^agent-(.+)\.jsonl(?:\.gz)?$/;
/** Workflows lie two folders down. A bound also ends a loop of links. */
const MOST_DEPTH = 4;
const HEAD_BYTES = 4096;

/**
 * The files of a session's subagents: in its own folder or, in the older layout, beside it among those of other
 * sessions. `agentIds` are those that its calls name, with an empty one for a call that names none.
 */
export async function subagentFilesOf(
  files: Files,
  transcript: string,
  id: string,
  agentIds: readonly string[],
): Promise<SubagentFile[]> {
  if (agentIds.length === 0) return [];
  const parent = dirname(transcript);
  // PAI moves a transcript into sessions/, and leaves the rest where it was.
  const folders = basename(parent) === 'sessions' ? [parent, dirname(parent)] : [parent];
  const found: SubagentFile[] = [];
  for (const folder of folders) {
    found.push(...(await subagentFilesIn(files, join(folder, id))));
    for (const file of await agentFilesIn(files, folder, 0)) {
      const isOurs =
        agentIds.includes(file.agentId) ||
        (agentIds.includes('') && (await namesSession(files, file.path, id)));
      if (isOurs) found.push(file);
    }
  }
  return found;
}

/** `folder` is a session's own, which has its id for a name. */
export const subagentFilesIn = (files: Files, folder: string): Promise<SubagentFile[]> =>
  agentFilesIn(files, join(folder, 'subagents'), MOST_DEPTH);

/** The id of the call that started it, where the file beside it says. */
export async function startingCallOf(files: Files, { path }: SubagentFile): Promise<string> {
  const meta = await readText(files, path.replace(/\.jsonl(?:\.gz)?$/, '.meta.json'));
  return asText(asObject(parseJson(meta ?? '')).toolUseId);
}

async function agentFilesIn(files: Files, folder: string, depth: number): Promise<SubagentFile[]> {
  const found: SubagentFile[] = [];
  for (const { name, isFolder } of await files.list(folder)) {
    const path = join(folder, name);
    const agentId = AGENT_FILE.exec(name)?.[1];
    if (isFolder && depth > 0) found.push(...(await agentFilesIn(files, path, depth - 1)));
    else if (!isFolder && agentId) found.push({ path, agentId, runId: basename(folder) });
  }
  return found;
}

async function namesSession(files: Files, path: string, id: string): Promise<boolean> {
  for await (const head of files.chunks(path, HEAD_BYTES))
    return new TextDecoder().decode(head).includes(`"${id}"`);
  return false;
}
