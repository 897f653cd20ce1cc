import type { Facts } from '../core/analysis/analyse';
import type { Fact } from '../core/formats/state';
import { shortHash } from '../core/history/commit';
import { tickedNotes } from '../core/pages/notes/draft';
import { coversOf } from '../core/pages/notes/identity';
import type { Draft, NotesRequest, NotesResult, Place, WriteChoices } from '../core/pages/notes/plan';
import { commitMessage } from '../core/pages/notes/summary';
import { Problem } from '../core/problem';
import { collapseHome } from '../core/projects/paths';
import type { Project } from '../core/projects/project';
import { plural } from '../core/text/wording';
import { maskerFor, onDisk, type Workspace } from '../ports/workspace';
import { type Page, writePage } from '../store/pages';
import { appendState } from '../store/state';
import { Store, withStore } from '../store/store';
import { factsForNotes, gather, type Gathered, planGathered } from './plan-notes';

/** Plans again under the lock, since another writer may have been at work since the preview. */
export function writeNotes(
  workspace: Workspace,
  project: Project,
  request: NotesRequest,
  choices: WriteChoices = {},
): Promise<NotesResult> {
  return withStore(workspace, project, async (store) =>
    writeNotesOf(store, await factsForNotes(store, request.range, 'write'), request, choices),
  );
}

/** Call while holding the lock. */
export async function writeNotesOf(
  store: Store,
  sessions: readonly Facts[],
  request: NotesRequest,
  choices: WriteChoices = {},
): Promise<NotesResult> {
  const { workspace, project } = store;
  const gathered = await gather(store, sessions, request.range);
  const plan = (await planGathered(store, gathered, request)).choose(choices);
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
  return { plan, written, commitReport: choices.commit ? await commitNotes(workspace, written) : [] };
}

/** A run that was killed between a note and its line in state.md left a note whose deletion would be forgotten. */
async function recordUnrecorded(
  workspace: Workspace,
  project: Project,
  { notes, state }: Gathered,
): Promise<void> {
  const recorded = new Set(state.pages.map(({ covers }) => covers.join()));
  const facts = notes.flatMap(({ path, record }): Fact[] => {
    if (!path || record?.project !== project.slug || !record.span) return [];
    const covers = coversOf(record);
    return recorded.has(covers.join()) ? [] : [{ fact: 'page', kind: 'note', path, covers }];
  });
  if (facts.length > 0) await appendState(workspace, project, facts);
}

/** Returns what became of the commit, as sentences. What a refusing hook printed is masked like any other text. */
async function commitNotes(workspace: Workspace, written: readonly (Draft & Place)[]): Promise<string[]> {
  const [first, last] = [written.at(0), written.at(-1)];
  if (!first || !last) return [];

  const { git, home } = workspace.machine;
  const paths = written.map(({ path }) => onDisk(workspace, path));
  const outcome = await git.commit(paths, commitMessage(first.day, last.day));
  if (outcome.kind === 'not-committed') return [maskerFor(workspace).mask(outcome.reason)];
  const repository = collapseHome(outcome.repository, home);
  return [`Committed ${plural(paths.length, 'note')} in ${repository} as ${shortHash(outcome.hash)}.`];
}
