import { describe, expect, it } from 'vitest';
import { faultsOf } from '../../../src/ui/projects/project-faults';
import { project } from '../../builders/workspace';

const faults = (changes, others = []) =>
  faultsOf(project({ repositories: ['~/code/app'], ...changes }), others);

describe('the faults of a project', () => {
  it.each(['~', '~/code/app', '/srv/app', 'C:\\code\\app', '\\\\wsl.localhost\\Debian\\app'])(
    'takes %s as a repository',
    (folder) => {
      expect(faults({ repositories: [folder] }).repositories).toBeUndefined();
    },
  );

  it('needs a folder of one kind or the other', () => {
    expect(faults({ repositories: [] }).repositories).toMatch('Give a repository or a transcript folder');
    expect(faults({ repositories: [], transcriptFolders: ['~/old'] }).repositories).toBeUndefined();
  });

  it.each(['', 'Notes', 'Work/앱/Notes'])('takes "%s" as a notes folder', (notesFolder) => {
    expect(faults({ notesFolder }).notesFolder).toBeUndefined();
  });

  it.each(['../Notes', '/Notes', '~/Notes', '.obsidian/Notes', 'C# notes', 'aux', 'Notes.'])(
    'refuses %s as a notes folder',
    (notesFolder) => {
      expect(faults({ notesFolder }).notesFolder).toBeTypeOf('string');
    },
  );

  it("refuses another project's name or notes folder, in any letter case", () => {
    const found = faults({ slug: 'APP', notesFolder: 'notes' }, [project()]);
    expect(found.slug).toMatch('called app already');
    expect(found.notesFolder).toMatch('app keeps its notes there');
  });
});
