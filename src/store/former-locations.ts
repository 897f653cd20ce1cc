import { dirname } from 'node:path';
import { shortHash } from '../core/history/commit';
import { collapseHome, folderName } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { nameKey } from '../core/text/file-name';
import { hash } from '../core/text/hash';
import { plural } from '../core/text/wording';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun } from '../ports/workspace';
import { cachePath, openCache, stampOf } from './cache';
import { placeOf, repositoriesOf } from './ownership';
import { readTranscript } from './read-transcript';
import type { TranscriptFile } from './transcripts';

/**
 * Whether sessions from a folder that is gone are the project's: it may have moved, or the folder was its worktree.
 * A like name, or a place beside the repository, only makes it worth looking. The proof is a commit that one of them made and the repository holds.
 */
export async function isFormerLocation(
  context: Context,
  project: Project,
  cwd: string,
  everyTranscript: readonly TranscriptFile[],
): Promise<boolean> {
  const { machine, run } = context;
  const place = await placeOf(context, cwd);
  if (place.exists || place.repository) return false;
  const repositories = await repositoriesOf(context, project);
  const names = repositories.map((folder) => nameKey(folderName(folder)));
  const isBeside = repositories.some((folder) => dirname(folder) === dirname(cwd));
  if (!isBeside && !names.some((name) => nameKey(cwd).includes(name))) return false;
  const transcripts = everyTranscript.filter((transcript) => transcript.cwd === cwd);
  if (transcripts.length === 0) return false;

  const refs = await Promise.all(repositories.map((folder) => machine.git.fingerprint(folder)));
  const cache = await openCache<boolean>(machine, cachePath(machine, 'locations', ...repositories));
  const stamp = hash([...refs, ...transcripts.map(stampOf)].join());
  const isProven = await cache.recall(cwd, stamp, () => shareACommit(context, transcripts, repositories));
  await cache.save();

  if (!isProven && names.includes(nameKey(folderName(cwd)))) {
    const folder = collapseHome(transcripts[0]?.folder ?? '', machine.home);
    run.warn(
      `Left out ${plural(transcripts.length, 'session')} from ${collapseHome(cwd, machine.home)}, a folder that is gone. ` +
        `If ${project.slug} used to be there, add ${folder} to its transcript folders.`,
    );
  }
  return isProven;
}

async function shareACommit(
  context: Context,
  transcripts: readonly TranscriptFile[],
  repositories: readonly string[],
): Promise<boolean> {
  for (const transcript of transcripts) {
    const made = await hashesMadeIn(context, transcript);
    for (const repository of made.length > 0 ? repositories : []) {
      const held = await shortHashesOf(context, repository);
      if (made.some((commit) => held.has(commit))) return true;
    }
  }
  return false;
}

/** Cached apart from the verdict, which every new commit in the repository puts in doubt. */
async function hashesMadeIn(context: Context, transcript: TranscriptFile): Promise<string[]> {
  const cache = await openCache<string[]>(
    context.machine,
    cachePath(context.machine, 'commits', transcript.folder),
  );
  const made = await cache.recall(transcript.path, stampOf(transcript), async () => {
    const turns = (await readTranscript(context, transcript.path))?.turns ?? [];
    return turns
      .flatMap((turn) => (turn.role === 'agent' ? turn.calls : []))
      .flatMap(({ commits = [] }) => commits)
      .flatMap((commit) => (commit.hash ? [shortHash(commit.hash)] : []));
  });
  await cache.save();
  return made;
}

const shortHashesOf = oncePerRun(async ({ machine, run }, repository) => {
  const reading = machine.git.open(repository, run).then((reader) => reader.log(() => true));
  const log = await warnOnProblem(run, reading);
  return new Set(log?.commits.map((commit) => shortHash(commit.hash)));
});
