import type { TextChange } from '../../session/edits';
import { asObject, asText } from '../../text/json';

/** What a patch does to one file. */
export interface FilePatch {
  readonly path: string;
  readonly changes: readonly TextChange[];
}

export const PATCH_START = '*** Begin Patch';
const FILE_HEADING = /^\*\*\* (Add|Delete|Update) File: (.+)\n?/m;
const MOVE = /^\*\*\* Move to: (.+)/m;

/** Reads the patch in a text, which may be a command line around it. */
export function parsePatch(text: string): FilePatch[] {
  const [body = ''] = text
    .slice(text.indexOf(PATCH_START))
    .replaceAll('\r\n', '\n')
    .split(/^\*\*\* End Patch/m);
  const [, ...parts] = body.split(FILE_HEADING);
  const files: FilePatch[] = [];
  for (let index = 0; index < parts.length; index += 3) {
    const [verb = '', path = '', diff = ''] = parts.slice(index, index + 3);
    const content = verb === 'Add' ? side(diff.split('\n'), '+') : '';
    files.push(filePatch(verb.toLowerCase(), path.trim(), content, diff, MOVE.exec(diff)?.[1]));
  }
  return files;
}

/** What Codex says that it changed: by path or, in its newest form, as a list. */
export function reportedChanges(changes: unknown): FilePatch[] {
  const entries = Array.isArray(changes)
    ? changes
        .map(asObject)
        .map((change): [string, unknown] => [asText(change.path), { ...asObject(change.kind), ...change }])
    : Object.entries(asObject(changes));
  return entries.map(([path, value]) => {
    const { type, content, unified_diff: diff, move_path: target } = asObject(value);
    return filePatch(asText(type), path, asText(content).replace(/\n$/, ''), asText(diff), asText(target));
  });
}

function filePatch(verb: string, path: string, content: string, diff: string, movedTo?: string): FilePatch {
  if (verb === 'add') return { path, changes: [{ kind: 'create', before: '', after: content }] };
  if (verb === 'delete') return { path, changes: [{ kind: 'delete', before: content, after: '' }] };
  const changes = diff
    .replace(/^--- .*\n\+\+\+ .*\n/, '')
    .split(/^@@.*\n?/m)
    .map((hunk) => hunk.split('\n'))
    .map((lines): TextChange => ({ kind: 'replace', before: side(lines, '-'), after: side(lines, '+') }))
    .filter(({ before, after }) => before !== after);
  return { path: movedTo || path, changes };
}

/** A hunk as it read before or after. */
const side = (lines: readonly string[], sign: '-' | '+'): string =>
  lines
    .filter((line) => line.startsWith(sign) || line.startsWith(' '))
    .map((line) => line.slice(1))
    .join('\n');
