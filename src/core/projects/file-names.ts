import { asciiSlug, nameKey, safeName } from '../text/file-name';
import { hash } from '../text/hash';
import type { Day } from '../time/calendar';
import { decisionsFolder, type Project } from './project';

const LONGEST_TITLE = 60;
/** What a cut title must not end in. */
const DANGLING = /(?<=[^. ])(\.md|[,;])$/i;

/** Gives vault paths in one folder, none that is taken and none twice. */
interface Namer {
  readonly record: (title: string, day: Day) => string;
  /** `clock` tells a second page of one day from the first. */
  readonly dated: (name: string, day: Day, clock: string) => string;
}

/** `taken` holds the `nameKey` of each file in the folder. */
export function namerFor(
  project: Project,
  taken: ReadonlySet<string>,
  folder = decisionsFolder(project),
): Namer {
  const used = new Set(taken);
  const isFree = (stem: string) => !used.has(nameKey(`${stem}.md`));

  function claim(stem: string): string {
    let free = stem;
    for (let count = 2; !isFree(free); count++) free = `${stem}-${count}`;
    used.add(nameKey(`${free}.md`));
    return `${folder}/${free}.md`;
  }

  // PAI takes any name that starts with digits, anywhere below its notes folder, for a session note.
  const isDateLast =
    project.notesFolder === '' || nameKey(`${folder}/`).startsWith(nameKey(`${project.notesFolder}/`));
  return {
    record(title, day) {
      const name = safeName(title.replaceAll('…', ''), LONGEST_TITLE).replace(DANGLING, '');
      return claim(isDateLast ? `${name.replace(/^(?=\d)/, 'Decision ')} ${day}` : `${day} ${name}`);
    },
    dated(name, day, clock) {
      const stem = isDateLast ? `${name}-${day}` : `${day}-${name}`;
      return claim(isFree(stem) ? stem : `${stem}-${clock.replace(':', '')}`);
    },
  };
}

const MOST_WORDS = 5;
const MOST_CHARACTERS = 40;

const shortId = (session: string): string => asciiSlug(session.slice(0, 8)) || hash(session).slice(0, 8);

/** `<goal>-<id8>.quest`, with a count after the goal where that name is taken. */
export function questName(goal: string, session: string, taken: ReadonlySet<string>): string {
  const words = goal.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['session'];
  // The vault may be a PAI notes folder, where a name that starts with a number is taken for a session note.
  const opening = /^\d{3}/.test(words[0]) ? ['session', ...words] : words;
  const stem = safeName(opening.slice(0, MOST_WORDS).join(' '), MOST_CHARACTERS).replaceAll(' ', '-');
  let name = `${stem}-${shortId(session)}.quest`;
  for (let count = 2; taken.has(nameKey(name)); count++) name = `${stem}-${count}-${shortId(session)}.quest`;
  return name;
}

/** The only clue to whose file it is when its content cannot be read. */
export const isNamedFor = (session: string, name: string): boolean =>
  name.endsWith(`-${shortId(session)}.quest`);
