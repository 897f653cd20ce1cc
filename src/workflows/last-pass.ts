import { join } from 'node:path';
import { decisionsFolder, projectFolder, stateFile } from '../core/projects/project';
import { hash } from '../core/text/hash';
import type { Files } from '../ports/files';
import { onDisk } from '../ports/workspace';
import { openCache, projectCachePath } from '../store/cache';
import { repositoriesOf } from '../store/ownership';
import type { Store } from '../store/store';

/** Year and month folders. A notes folder that is the whole vault can hold much else. */
const DATED_FOLDER = /^\d{2,4}$/;

interface Outcome {
  /** Something will fall due as time passes, though no file changes. */
  readonly isWaiting: boolean;
  readonly deleted: number;
}

type StoredPass = Outcome & { readonly fingerprint: string; readonly time: number };

/** What this device remembers of the last time that it wrote a project's pages. It is why an idle catch-up reads nothing. */
interface LastPass {
  readonly deleted: number;
  /** How long ago it found work in progress. Infinite if it found none. */
  readonly waitedFor: number;
  /** Whether another pass would find exactly what that one left. */
  stillHolds(): Promise<boolean>;
  record(outcome: Outcome): Promise<void>;
}

export async function openLastPass(store: Store): Promise<LastPass> {
  const { workspace, project } = store;
  const { machine, settings } = workspace;
  const cache = await openCache<StoredPass>(machine, projectCachePath(workspace, project, 'last-pass'));
  const setup = hash(JSON.stringify([settings, project]));
  const last = cache.get(project.slug, setup);
  // Taken before the pass, so that a commit made during it is not mistaken for one that it saw.
  const refs = await Promise.all(
    (await repositoriesOf(workspace, project)).map((folder) => machine.git.fingerprint(folder)),
  );

  async function fingerprintOf(): Promise<string> {
    const state = await machine.files.stat(onDisk(workspace, stateFile(project)));
    const folders = [project.notesFolder, projectFolder(project), decisionsFolder(project)];
    const pages = await Promise.all(
      folders.map((folder) => namesBelow(machine.files, onDisk(workspace, folder))),
    );
    return hash(
      JSON.stringify([refs, state, pages, store.sessions.map((sources) => store.index.stampOf(sources))]),
    );
  }

  return {
    deleted: last?.deleted ?? 0,
    waitedFor: last?.isWaiting ? Math.abs(machine.now() - last.time) : Infinity,
    stillHolds: async () =>
      last?.isWaiting === false &&
      store.unkept.length + store.outOfReach.size === 0 &&
      last.fingerprint === (await fingerprintOf()),
    async record(outcome) {
      const fingerprint = await fingerprintOf();
      cache.set(project.slug, setup, { ...outcome, fingerprint, time: machine.now() });
      await cache.save();
    },
  };
}

async function namesBelow(files: Files, folder: string): Promise<unknown[]> {
  const entries = (await files.list(folder)).filter(({ name }) => !name.startsWith('.'));
  return Promise.all(
    entries.map(async ({ name, isFolder }) =>
      isFolder && DATED_FOLDER.test(name) ? namesBelow(files, join(folder, name)) : name,
    ),
  );
}
