import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { planNotes } from '../../src/workflows/plan-notes';
import { writeNotes } from '../../src/workflows/write-notes';
import { readFiles } from './folders';
import { repository } from './repository';
import { transcript } from './transcript';
import { project, world } from './workspace';

/** `lines(3)` is a file of three lines. */
export const lines = (count, word = 'row') =>
  Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('');

/** A project with a repository and a vault, and short ways to give it work and to ask for notes. */
export function journal({ hasRepository = true } = {}) {
  const place = world();
  const cwd = join(place.home, 'app');
  const git = hasRepository ? repository(cwd) : undefined;
  let sessions = 0;

  const self = {
    ...place,
    cwd,
    git,
    project: project({ repositories: [cwd] }),

    /** `at` is a time in March 2026 such as `10T09:30`, in UTC. */
    commit: (at, message, files = { 'src/app.ts': `${at}\n` }) =>
      git.commit(message, { at: march(at), files }),

    /** `script` gets a transcript builder. Returns the session's id. */
    session(at, script) {
      const id = `0000000${++sessions}-0000-4000-8000-000000000000`;
      place.addTranscript(cwd, id, script(transcript({ id, cwd, start: march(at) })).jsonl());
      return id;
    },

    plan: async (request, options) =>
      planNotes(await place.workspace(options), self.project, { range: {}, ...request }),

    write: async (request, choices, options) =>
      writeNotes(await place.workspace(options), self.project, { range: {}, ...request }, choices),

    /** The pages in the notes folder, by path within it. */
    notes() {
      const folder = join(place.vault, self.project.notesFolder);
      return existsSync(folder) ? readFiles(folder) : {};
    },

    /** The text of the one note that a plan holds. */
    async onlyNote(request, options) {
      const { notes } = await self.plan(request, options);
      if (notes.length !== 1) throw new Error(`Expected one note, but the plan has ${notes.length}.`);
      return notes[0].render(notes[0].title);
    },
  };
  return self;
}

export const march = (at) => `2026-03-${at}:00Z`;

/** The text under a `## ` heading, or undefined when the note has no such section. */
export const section = (note, heading) =>
  note
    .split(/^(?:## |---$|> \[!quote\])/m)
    .find((part) => part.startsWith(heading))
    ?.replace(/^.*\n/, '')
    .trim();
