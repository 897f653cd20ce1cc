import { type FileChange, isFullHash, type LoggedCommit, splitMessage } from './commit';

/** NUL is the one character that neither a name nor a message can hold. Goes with `-z`. */
export const logFormat = (message: '%B' | '%N' | ''): string =>
  `--format=${['%H', '%P', '%at', '%ct', '%an', '%ae', message].join('%x00')}`;

const FIELDS_PER_COMMIT = 7;
const YEAR_9999 = Date.UTC(9999, 0);

/** Output that broke off yields the commits that are whole. */
export function* parseLog(output: string): Generator<LoggedCommit> {
  let fields: string[] = [];
  for (const field of terminated(output, '\0')) {
    if (fields.length > 0 || isFullHash(field)) fields.push(field);
    if (fields.length < FIELDS_PER_COMMIT) continue;

    const [hash = '', parents = '', authored = '', committed = '', name = '', email = '', message = ''] =
      fields;
    fields = [];
    yield {
      hash,
      parents: parents.split(' ').filter(isFullHash),
      time: fromSeconds(authored) ?? fromSeconds(committed) ?? 0,
      author: { name, email },
      message,
    };
  }
}

/** Importers leave dates that are empty, zero or beyond any calendar. */
function fromSeconds(seconds: string): number | undefined {
  const time = /^\d+$/.test(seconds) ? Number(seconds) * 1000 : 0;
  return time > 0 && time < YEAR_9999 ? time : undefined;
}

/** Reads `diff-tree --stdin --numstat -z`. A renamed file goes by its new path. */
export function* parseChanges(output: string): Generator<[hash: string, files: FileChange[]]> {
  let commit: [string, FileChange[]] | undefined;
  const fields = terminated(output, '\0');
  for (const field of fields) {
    if (isFullHash(field)) {
      if (commit) yield commit;
      commit = [field, []];
      continue;
    }
    const [counts, added, removed] = /^(\d{1,15}|-)\t(\d{1,15}|-)\t/.exec(field) ?? [];
    if (!counts) continue;
    const path = field.slice(counts.length) || renamedPath(fields);
    if (path) commit?.[1].push({ path, added: Number(added) || 0, removed: Number(removed) || 0 });
  }
  if (commit) yield commit;
}

function renamedPath(fields: Iterator<string, void>): string {
  fields.next();
  return fields.next().value ?? '';
}

/** The pieces that end in `end`, one at a time, so that the caller can pause between them. */
export function* terminated(text: string, end: string): Generator<string, void> {
  let start = 0;
  for (let stop = text.indexOf(end); stop >= 0; stop = text.indexOf(end, start)) {
    yield text.slice(start, stop);
    start = stop + 1;
  }
}

/**
 * A rebase or an amendment leaves two commits with one author, author time and subject.
 * Fed commits parents first, the finder answers with the hash of the earlier copy that each one replaces.
 */
export function twinFinder(): (commit: LoggedCommit) => string | undefined {
  const seen = new Map<string, { signature: string; repeat: number }>();
  const latest = new Map<string, string>();

  return ({ hash, parents, time, author, message }) => {
    const signature = [time, author.email.toLowerCase(), splitMessage(message).subject].join('\0');
    // A script can make several such commits within a second. Each on top of the last, they are no copies.
    const parent = seen.get(parents[0] ?? '');
    const repeat = parent?.signature === signature ? parent.repeat + 1 : 0;
    seen.set(hash, { signature, repeat });

    const key = `${repeat}\0${signature}`;
    const replaced = latest.get(key);
    latest.set(key, hash);
    return replaced;
  };
}
