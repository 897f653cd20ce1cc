import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseSettings } from '../../src/core/formats/settings';
import { transcriptFolderName } from '../../src/core/projects/paths';
import { calendarFor, MINUTE } from '../../src/core/time/calendar';
import { diskVault } from '../../src/system/disk-vault';
import { thisMachine } from '../../src/system/machine';
import { startRun } from '../../src/system/run';
import { temporaryFolder, writeFiles } from './folders';

/** A named time zone, whatever the machine's own is. */
export function timeZone(name) {
  const format = new Intl.DateTimeFormat('sv-SE', {
    timeZone: name,
    dateStyle: 'short',
    timeStyle: 'medium',
  });
  return (time) => Math.round((Date.parse(`${format.format(time).replace(' ', 'T')}Z`) - time) / MINUTE);
}

/** A home folder of its own with an empty vault in it. */
export function world() {
  const home = temporaryFolder();
  const vault = join(home, 'vault');
  mkdirSync(vault);
  return {
    home,
    vault,

    /** Stores JSONL where Claude Code would for a session begun in `cwd`, and returns its path. */
    addTranscript(cwd, id, jsonl) {
      const path = join('.claude', 'projects', transcriptFolderName(cwd), `${id}.jsonl`);
      return join(writeFiles(home, { [path]: jsonl }), path);
    },

    /** The start of one run. Its warnings are in `workspace.run.warnings`. */
    async workspace({
      settings = {},
      now = '2026-06-01T12:00:00Z',
      zone = 'UTC',
      signal,
      ...machineChanges
    } = {}) {
      const machine = {
        ...(await thisMachine({ setTimeout, clearTimeout })),
        home,
        configFolder: join(home, '.config', 'questlog'),
        cacheFolder: join(home, '.cache', 'questlog'),
        zone: timeZone(zone),
        now: () => new Date(now).getTime(),
        ...machineChanges,
      };
      const parsed = parseSettings(JSON.stringify(settings), 'data.json');
      return {
        machine,
        settings: parsed,
        calendar: calendarFor(machine.zone, parsed.dayStartHour),
        run: startRun({ signal: signal ?? new AbortController().signal, pause: async () => {} }),
        vault: diskVault(machine.files, vault, '.obsidian'),
      };
    },
  };
}

export const project = (changes = {}) => ({
  slug: 'app',
  repositories: [],
  transcriptFolders: [],
  notesFolder: 'Notes',
  ...changes,
});
