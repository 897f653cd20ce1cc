import { join } from 'node:path';
import type { Facts } from '../core/analysis/analyse';
import { standingsOf } from '../core/analysis/decisions/reversals';
import { maxBy } from '../core/collections';
import { changeOf } from '../core/history/change';
import { type Commit, shortHash } from '../core/history/commit';
import { CLOCK_SKEW } from '../core/history/links';
import type { Revert } from '../core/history/subject';
import { evidenceOf } from '../core/pages/notes/evidence';
import { noteFinder } from '../core/pages/notes/existing';
import { Problem } from '../core/problem';
import type { Project } from '../core/projects/project';
import { printable } from '../core/text/encoding';
import { baseName } from '../core/text/file-name';
import { plural, shorten } from '../core/text/wording';
import { explain } from '../core/why/explain';
import { committedLine, editThatWrote, isDistinctive, type LineEdit, linesOf } from '../core/why/lines';
import { editsTo, type Lead, type ProjectRecord } from '../core/why/origin';
import type { Story } from '../core/why/story';
import { readText } from '../ports/files';
import type { RepositoryReader, Revision } from '../ports/git';
import { maskerFor, type Workspace } from '../ports/workspace';
import { gitRepositoriesOf } from '../store/ownership';
import { openStore, type Store } from '../store/store';
import { readWritten } from './decisions';
import { readHistoryOf } from './history';
import { readNotes } from './notes-folder';
import { commitOf } from './repositories';
import type { FileSubject, Subject } from './why-subject';

const LONGEST_LINE = 200;
/** A session must be unpacked to see the lines of its edits, so only the latest to touch the file are. */
const MOST_SESSIONS_OPENED = 6;

/** What Git says of a subject. */
interface GitTrail {
  readonly revisions: readonly (Pick<Revision, 'hash'> & Partial<Revision>)[];
  readonly line?: string;
  /** The line, or something in the file, differs from the last commit. */
  readonly isUncommitted?: boolean;
  readonly isUntracked?: boolean;
}

/** Tells the latest `most` changes. Writes nothing to the vault or the repository. */
export async function tellStory(workspace: Workspace, subject: Subject, most: number): Promise<Story> {
  const { checkout, project } = subject;
  const file = 'path' in subject ? subject : undefined;
  const reader = await workspace.machine.git.open(checkout, workspace.run);
  const trail: GitTrail =
    'path' in subject ? await trailOf(workspace, reader, subject, most + 1) : { revisions: [subject] };
  const { revisions } = trail;
  const masker = maskerFor(workspace);
  const masked = (text: string) => masker.mask(printable(text));
  const commits = (await reader.commits(revisions.map(({ hash }) => hash))).map((logged) =>
    commitOf(logged, checkout, masker),
  );

  const store = await openStore(workspace, project);
  const record = await readRecord(store, checkout, commits.slice(0, most));
  const committed: Lead[] = record.history.commits.map((commit, index) => ({
    commit,
    path: revisions[index]?.path,
    since: commits[index + 1]?.time,
  }));
  const leads = file ? await withEdits(store, record, file, trail, committed) : committed;
  if (file && trail.isUntracked && !leads[0]?.edit) {
    throw new Problem(
      `Git does not track ${file.path}, and no recorded edit wrote ${file.line ? 'that line' : 'it'}. Commit it, ask by its former name if you renamed it, or try: questlog search ${baseName(file.path)}`,
    );
  }
  return {
    subject:
      'path' in subject
        ? masked([subject.path, subject.line].filter(Boolean).join(':'))
        : shortHash(subject.hash),
    line: trail.line && shorten(masked(trail.line).trim(), LONGEST_LINE),
    changes: leads.map((lead) => ({
      ...explain(lead, record),
      formerPath: lead.path && lead.path !== file?.path ? masked(lead.path) : undefined,
    })),
    hasMore: revisions.length > most,
  };
}

async function trailOf(
  { machine }: Workspace,
  reader: RepositoryReader,
  { checkout, path, line }: FileSubject,
  most: number,
): Promise<GitTrail> {
  const working = await readText(machine.files, join(checkout, path));
  const committed = await reader.committedText(path);
  const [now, then] = [linesOf(working ?? ''), linesOf(committed?.replace(/^\ufeff/, '') ?? '')];
  if (line === undefined) {
    const isText = !committed?.includes('\0');
    const isUncommitted = working !== undefined && isText && now.join('\n') !== then.join('\n');
    const revisions = await reader.fileHistory(path, most);
    return { revisions, isUncommitted, isUntracked: revisions.length === 0 };
  }
  if (working === undefined)
    throw new Problem(`${path} has been deleted. Ask about the file, without a line.`);
  const text = now[line - 1];
  if (text === undefined) {
    throw new Problem(
      `${path} has ${plural(now.length, 'line')}, so line ${line} is past its end. Give an earlier line, or the file alone.`,
    );
  }
  const former = committedLine(now, then, line);
  if (former) return { line: text, revisions: await reader.lineHistory(path, former, most) };
  return { line: text, revisions: [], isUncommitted: true, isUntracked: committed === undefined };
}

async function readRecord(store: Store, checkout: string, chosen: readonly Commit[]): Promise<ProjectRecord> {
  const { workspace, project, state } = store;
  const facts = await store.facts();
  const traces = facts.map(({ trace }) => trace);
  const history = await readHistoryOf(workspace, checkout, chosen, traces);
  const findNote = noteFinder(await readNotes(workspace, project, state), workspace.calendar);
  const decisions = facts
    .flatMap((session) => session.decisions)
    .filter(({ verdict }) => verdict !== 'dismissed');
  return {
    ...evidenceOf(facts, history.commits.map(changeOf), history, workspace.calendar),
    standings: standingsOf(decisions),
    revertedBy: standingReverts(history.reverts),
    pageOf: (await readWritten(store, facts)).pageOf,
    noteOf: (session, time) => findNote(session, time)?.path,
  };
}

/** Reverting a revert brings the work back. */
function standingReverts(reverts: readonly Revert[]): Map<string, Commit> {
  const standing = new Map<string, Commit>();
  for (const { revert, reverted } of reverts.toReversed()) {
    if (reverted && !standing.has(revert.hash)) standing.set(reverted.hash, revert);
  }
  return standing;
}

/** Adds what only the sessions know: who wrote the line, and the work that no commit holds yet. */
async function withEdits(
  store: Store,
  { sessions }: ProjectRecord,
  { path }: FileSubject,
  { line, isUncommitted }: GitTrail,
  committed: readonly Lead[],
): Promise<Lead[]> {
  const [latest, ...earlier] = committed;
  const facts = [...sessions.values()];
  if (line === undefined) {
    if (!isUncommitted) return [...committed];
    const since = latest?.commit?.time ?? -Infinity;
    const edits = facts.flatMap(({ trace }) => editsTo(path, trace.edits)).filter(({ time }) => time > since);
    const last = maxBy(edits, ({ time }) => time);
    return [{ path, edit: last && { ...last, by: 'edit' } }, ...committed];
  }
  const lead = latest ?? { path };
  const edit = isDistinctive(line) ? await findLineEdit(store, facts, lead, line) : undefined;
  return [{ ...lead, edit }, ...earlier];
}

async function findLineEdit(
  store: Store,
  facts: readonly Facts[],
  { commit, path = '' }: Lead,
  line: string,
): Promise<Lead['edit']> {
  const until = (commit?.time ?? Infinity) + CLOCK_SKEW;
  const edits = facts.flatMap(({ trace }) => editsTo(path, trace.edits)).filter(({ time }) => time <= until);
  const editors = new Set(edits.sort((a, b) => b.time - a.time).map(({ session }) => session));
  let part: LineEdit | undefined;
  for (const id of [...editors].slice(0, MOST_SESSIONS_OPENED)) {
    const opened = await store.load(id);
    if (!opened) continue;
    const edit = editThatWrote(opened.quest.session, path, line, until, 'line');
    if (edit) return { ...edit, by: 'line' };
    // A commit has surer ties of its own.
    if (!commit) part ??= editThatWrote(opened.quest.session, path, line, until, 'part');
  }
  return part && { ...part, by: 'part' };
}

/** The committed files of a project, in each repository those changed lately first. */
export async function committedFiles(workspace: Workspace, project: Project): Promise<string[]> {
  const paths: string[][] = [];
  for (const checkout of await gitRepositoriesOf(workspace, project)) {
    const reader = await workspace.machine.git.open(checkout, workspace.run);
    paths.push(await reader.paths());
  }
  return [...new Set(paths.flat())];
}
