import { Problem } from '../core/problem';
import type { Project } from '../core/projects/project';
import type { Workspace } from '../ports/workspace';
import { openStore } from '../store/store';
import { allTranscripts } from '../store/transcripts';
import { projectsOfVault } from './projects/vault-projects';

const SHORTEST_PREFIX = 6;

/** A session of one of the vault's projects, or else a transcript that belongs to none. */
type FoundSession = { readonly id: string } & (
  { readonly project: Project } | { readonly project?: undefined; readonly path: string }
);

/** By its id, or by the start of it. */
export async function findSession(
  workspace: Workspace,
  typed: string,
  projects?: readonly Project[],
): Promise<FoundSession> {
  const wanted = typed.trim().toLowerCase();
  const isExact = (id: string) => id.toLowerCase() === wanted;
  const matches = ({ id }: { id: string }) =>
    isExact(id) || (wanted.length >= SHORTEST_PREFIX && id.toLowerCase().startsWith(wanted));

  const found = new Map<string, FoundSession>();
  const loose = (await allTranscripts(workspace)).filter(matches).sort((a, b) => a.size - b.size);
  for (const { id, path } of loose) found.set(id, { id, path });
  for (const project of projects ?? (await projectsOfVault(workspace))) {
    for (const { id } of (await openStore(workspace, project)).sessions.filter(matches)) {
      found.set(id, { id, project });
    }
  }

  const candidates = [...found.values()];
  const [first, second] = candidates.some(({ id }) => isExact(id))
    ? candidates.filter(({ id }) => isExact(id))
    : candidates;
  if (first && second) {
    throw new Problem(`"${typed}" is ambiguous: both ${first.id} and ${second.id} start with it.`);
  }
  if (first) return first;
  throw new Problem(
    `"${typed}" is neither a file nor the id of a session in the Claude folders or the vault's quest files.`,
  );
}
