import { basename, dirname, join } from 'node:path';
import { shortHash } from '../core/history/commit';
import {
  collapseHome,
  contains,
  expandHome,
  folderName,
  pathKey,
  transcriptFolderName,
} from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { callsIn, editedFiles, isInProject } from '../core/session/calls';
import { nameKey } from '../core/text/file-name';
import { hash } from '../core/text/hash';
import { plural } from '../core/text/wording';
import { warnOnProblem } from '../ports/run';
import { type Context, oncePerRun } from '../ports/workspace';
import { cachePath, openCache, stampOf } from './cache';
import { ownerOf, placeOf, repositoriesOf } from './ownership';
import { readWholeTranscript } from './read-transcript';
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

  // A worktree made by hand lies beside its repository and is named after it: `app-fix`.
  const gone = nameKey(folderName(cwd));
  const isAlike = (name: string) => gone === name || (isBeside && gone.startsWith(`${name}-`));
  if (!isProven && names.some(isAlike)) {
    // One folder holds the rollouts of every project.
    const own = transcripts.find(({ agent }) => agent !== 'codex')?.folder;
    const remedy = own
      ? `${collapseHome(own, machine.home)} to its transcript folders`
      : 'that folder to its repositories';
    run.warn(
      `Left out ${plural(transcripts.length, 'session')} from ${collapseHome(cwd, machine.home)}, a folder that is gone. ` +
        `If ${project.slug} used to be there, add ${remedy}.`,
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
    const made = (await footprintOf(context, transcript)).commits;
    for (const repository of made.length > 0 ? repositories : []) {
      const held = await shortHashesOf(context, repository);
      if (made.some((commit) => held.has(commit))) return true;
    }
  }
  return false;
}

const shortHashesOf = oncePerRun(async ({ machine, run }, repository) => {
  const reading = machine.git.open(repository, run).then((reader) => reader.log(() => true));
  const log = await warnOnProblem(run, reading);
  return new Set(log?.commits.map((commit) => shortHash(commit.hash)));
});

/** Where a session left its marks. Folders are absolute, or start with `~`. */
interface Footprint {
  /** Short hashes. */
  readonly commits: readonly string[];
  readonly editedFolders: readonly string[];
  readonly lastCwd?: string;
}

/** This reads the whole transcript, so it is for the few whose first folder leaves their project in doubt. */
async function footprintOf(context: Context, transcript: TranscriptFile): Promise<Footprint> {
  const { machine } = context;
  const cache = await openCache<Footprint>(machine, cachePath(machine, 'footprints', transcript.folder));
  const known = cache.get(transcript.path, stampOf(transcript));
  if (known) return known;
  const { session, lastCwd } = (await readWholeTranscript(context, transcript.path)) ?? {};
  const turns = session?.turns ?? [];
  const absolute = (path: string) => (isInProject(path) ? join(transcript.cwd, path) : path);
  const footprint = {
    commits: callsIn(turns).flatMap(({ commits = [] }) =>
      commits.flatMap(({ hash }) => (hash ? shortHash(hash) : [])),
    ),
    editedFolders: [...new Set(editedFiles(turns).map((path) => dirname(absolute(path))))],
    lastCwd,
  };
  if (session) cache.set(transcript.path, stampOf(transcript), footprint);
  await cache.save();
  return footprint;
}

/** Claude Code files a transcript under its working folder, and moves it along on `/cd`. */
export const isFiledUnder = (transcriptFolder: string, folder: string): boolean =>
  `${basename(transcriptFolder)}-`.startsWith(`${transcriptFolderName(folder)}-`);

/** The project's folders as the settings and as the disk spell them. */
export const foldersOf = async (context: Context, project: Project): Promise<string[]> => [
  ...project.repositories.map((folder) => expandHome(folder, context.machine.home)),
  ...(await repositoriesOf(context, project)),
];

/**
 * The projects that a session worked in, when it began in a folder above one of them or was moved: those whose files
 * it edited, or else the one in which it ended. Empty where its first folder is all that counts.
 */
export async function projectsWorkedIn(
  context: Context,
  projects: readonly Project[],
  transcript: TranscriptFile,
): Promise<Project[]> {
  const { cwd, folder } = transcript;
  const own = (await Promise.all(projects.map((project) => foldersOf(context, project)))).flat();
  const isAbove = own.some((path) => pathKey(path) !== pathKey(cwd) && contains(pathKey(cwd), pathKey(path)));
  const wasMoved = !isFiledUnder(folder, cwd) && own.some((path) => isFiledUnder(folder, path));
  if (!cwd || (!isAbove && !wasMoved)) return [];

  const { editedFolders, lastCwd = cwd } = await footprintOf(context, transcript);
  const ownersOf = async (folders: readonly string[]) =>
    (
      await Promise.all(
        folders.map((path) => ownerOf(context, projects, expandHome(path, context.machine.home))),
      )
    ).filter((owner) => owner !== undefined);
  const edited = await ownersOf(editedFolders);
  return [...new Set(edited.length > 0 ? edited : await ownersOf([lastCwd]))];
}
