import { collapseHome, expandHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { listSome } from '../core/text/wording';
import { gitRepositoriesOf, placeOf } from '../store/ownership';
import { expectedRepositories } from '../store/state';
import type { Store } from '../store/store';
import type { Gathered } from './plan-notes';

// A page is written once, so none is written unasked while part of its evidence cannot be read.

const MOST_NAMED = 3;

const heldBack = ({ slug }: Project, cause: string, remedy: string): string =>
  `No pages of ${slug} are written while ${cause}. Its sessions are kept. ${remedy}`;

export function whichFilesAreOutOfReach({
  workspace,
  project,
  outOfReach,
  found,
}: Store): string | undefined {
  if (found.questFolder.awaited.length > 0)
    return `No pages of ${project.slug} are written until its quest files are downloaded.`;
  if (outOfReach.size === 0) return undefined;
  const names = listSome([...outOfReach], MOST_NAMED, (path) => collapseHome(path, workspace.machine.home));
  return heldBack(project, `${names} cannot be read`, 'Mend that, and the next catch-up finishes.');
}

/** Undefined also for a project that never had a repository. */
export async function whichHistoryIsOutOfReach(
  store: Store,
  gathered: Gathered,
): Promise<string | undefined> {
  const { workspace, project } = store;
  if (project.repositories.length === 0) return undefined;
  const present = (await gitRepositoriesOf(workspace, project)).length;
  const read = gathered.evidence.history.repositories.length;
  if (read >= Math.max(present, await knownRepositories(store, gathered))) return undefined;

  const folders = listSome(project.repositories, MOST_NAMED);
  const cause =
    read < present
      ? `Git cannot read the history of ${folders}`
      : `its repository in ${folders} is out of reach`;
  return heldBack(
    project,
    cause,
    'A later catch-up finishes. To write without the commits, use Reconstruct.',
  );
}

async function knownRepositories(
  { workspace, project, state }: Store,
  { evidence, notes }: Gathered,
): Promise<number> {
  const places = await Promise.all(
    project.repositories.map((folder) => placeOf(workspace, expandHome(folder, workspace.machine.home))),
  );
  const isUnchanged = state.project?.repositories.join() === project.repositories.join();
  // Version 1.0.0 kept no count, but its notes list commits.
  const hadCommits =
    isUnchanged && notes.some(({ record }) => record?.project === project.slug && record.commits.length > 0);
  // The settings name a folder that has yet to be seen, and the sessions ran in a repository.
  const isAway =
    places.every(({ exists }) => !exists) &&
    workspace.settings.projects.some(({ slug }) => slug === project.slug) &&
    [...evidence.sessions.values()].some(
      ({ branches, origin }) => branches.length > 0 || origin === 'history',
    );
  const isClosed = places.some((place) => place.isClosed);
  return Math.max(expectedRepositories(project, state.project), Number(hadCommits || isAway || isClosed));
}
