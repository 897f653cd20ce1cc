import type { Fact } from '../core/formats/state';
import { shortHash } from '../core/history/commit';
import { tickedNotes } from '../core/pages/notes/draft';
import { coversOf, parseNoteName, recordInCovers } from '../core/pages/notes/identity';
import type {
  Draft,
  NotesPlan,
  NotesRequest,
  NotesResult,
  Place,
  WriteChoices,
} from '../core/pages/notes/plan';
import { commitMessage } from '../core/pages/notes/summary';
import { Problem } from '../core/problem';
import { collapseHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { baseName } from '../core/text/file-name';
import { plural } from '../core/text/wording';
import { maskerFor, onDisk, type Workspace } from '../ports/workspace';
import { type Page, writePage } from '../store/pages';
import { appendState } from '../store/state';
import { type Store, withStore } from '../store/store';
import { factsForNotes, gather, type Gathered, planGathered } from './plan-notes';

/** Plans again under the lock, since another writer may have been at work since the preview. */
export const writeNotes = (
  workspace: Workspace,
  project: Project,
  request: NotesRequest,
  choices: WriteChoices = {},
): Promise<NotesResult> =>
  withStore(workspace, project, async (store) => {
    const sessions = await factsForNotes(store, request.range, 'write');
    return writeGathered(store, await gather(store, sessions, request.range), request, choices);
  });

/** Call while holding the lock. */
export async function writeGathered(
  store: Store,
  gathered: Gathered,
  request: NotesRequest,
  choices: WriteChoices = {},
): Promise<NotesResult> {
  const { workspace, project } = store;
  const plan = (await planGathered(store, gathered, request)).choose(choices);
  if (choices.shown && contentOf(choices.shown) !== contentOf(plan)) {
    return { plan, written: [], commitReport: [], isOutdated: true };
  }
  const unsettled = plan.cautions.find(({ kind }) => kind === 'local-folder');
  if (unsettled && !choices.localFolder) {
    throw new Problem(
      `${unsettled.text} No note was written. To go ahead, agree to it in the preview or run questlog reconstruct --local-folder.`,
    );
  }

  await recordUnrecorded(workspace, project, gathered);
  const ticked = tickedNotes(plan);
  const written: (Draft & Place)[] = [];
  for (const [index, note] of ticked.entries()) {
    workspace.run.progress('Writing notes', index, ticked.length);
    const page: Page = {
      kind: 'note',
      path: note.path,
      covers: note.covers,
      content: note.render(note.title),
    };
    if (await writePage(workspace, project, page)) written.push(note);
  }
  const paths = [...(choices.alsoCommit ?? []), ...written.map(({ path }) => path)];
  return { plan, written, ...(await commitNotes(workspace, choices.commit ? paths : [])) };
}

const contentOf = (plan: NotesPlan): string =>
  JSON.stringify(tickedNotes(plan).map(({ path, title, render }) => [path, render(title)]));

/** A run that was killed between a note and its line in state.md left a note whose deletion would be forgotten. */
async function recordUnrecorded(
  workspace: Workspace,
  project: Project,
  { notes, state }: Gathered,
): Promise<void> {
  const recorded = new Set(
    state.pages.map(({ covers }) => coversOf(recordInCovers(project.slug, covers)).join()),
  );
  const facts = notes.flatMap(({ path, record }): Fact[] => {
    if (!path || record?.project !== project.slug || !record.span) return [];
    const covers = coversOf(record);
    return recorded.has(covers.join()) ? [] : [{ fact: 'page', kind: 'note', path, covers }];
  });
  if (facts.length > 0) await appendState(workspace, project, facts);
}

/** Says what became of the commit. What a refusing hook printed is masked like any other text. */
async function commitNotes(
  workspace: Workspace,
  paths: readonly string[],
): Promise<Pick<NotesResult, 'commitReport' | 'isCommitRefused'>> {
  const days = paths.flatMap((path) => parseNoteName(baseName(path))?.day ?? []).sort();
  const [first, last] = [days.at(0), days.at(-1)];
  if (!first || !last) return { commitReport: [] };

  const { git, home } = workspace.machine;
  const outcome = await git.commit(
    paths.map((path) => onDisk(workspace, path)),
    commitMessage(first, last),
  );
  if (outcome.kind === 'not-committed')
    return { commitReport: [maskerFor(workspace).mask(outcome.reason)], isCommitRefused: true };
  const repository = collapseHome(outcome.repository, home);
  return {
    commitReport: [
      `Committed ${plural(paths.length, 'note')} in ${repository} as ${shortHash(outcome.hash)}.`,
    ],
  };
}
