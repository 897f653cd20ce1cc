import { join } from 'node:path';
import { gunzipSync, strFromU8, strToU8 } from 'fflate';
import { type Asset, script, style } from 'virtual:tree-page';
import type { QuestTree } from '../../core/analysis/detours/tree';
import { folderName } from '../../core/projects/paths';
import { decodeText } from '../../core/text/encoding';
import { asciiSlug } from '../../core/text/file-name';
import { hash } from '../../core/text/hash';
import type { Context } from '../../ports/workspace';

const MOST_WORDS = 5;
const SMALL_WORDS = new Set(
  `a an the to of in on at for with and or but so is are be it its this that these i we you me my our
   can could would should please let lets s t do does want need like how what why there from into when`.split(
    /\s+/,
  ),
);

/** Two to five words of the goal. A goal without two in ASCII gives the day and whatever names the topic. */
export function slugOf({ goal, session }: QuestTree, { dayOf }: Context['calendar']): string {
  const wordsOf = (text: string) =>
    asciiSlug(text, 200)
      .split('-')
      .filter((word) => /^\w{1,24}$/.test(word) && !SMALL_WORDS.has(word));
  const words = wordsOf(goal).slice(0, MOST_WORDS);
  if (words.length >= 2) return words.join('-');
  const folder = wordsOf(folderName(session.cwd)).slice(0, 2);
  return `${dayOf(session.start)}-${words[0] ?? (folder.join('-') || 'session')}`;
}

/** Pages hold every prompt, so only their owner may read them. */
export const exportTo = ({ machine }: Context, trees: readonly QuestTree[], path: string): Promise<void> =>
  machine.files.replace(path, pageOf(trees), { private: true });

/** Replaces the session's earlier export, but never another session's of the same name. Returns the path. */
export async function exportInto(context: Context, tree: QuestTree, folder: string): Promise<string> {
  const { files } = context.machine;
  const slug = slugOf(tree, context.calendar);
  const shorter = slug.split('-', MOST_WORDS - 1).join('-');
  for (let count = 1; ; count++) {
    const path = join(folder, count === 1 ? `${slug}.html` : `${shorter}-${count}.html`);
    const earlier = await files.read(path);
    if (!earlier && (await files.create(path, pageOf([tree]), { private: true }))) return path;
    if (earlier && decodeText(earlier).includes(signatureOf([tree]))) {
      await exportTo(context, [tree], path);
      return path;
    }
  }
}

/** Our one script and our one style sheet may run. Nothing may be fetched or sent. */
const POLICY = `default-src 'none'; script-src '${script.hash}'; style-src '${style.hash}'; base-uri 'none'; form-action 'none'`;

const unpack = ({ packed }: Asset): string => strFromU8(gunzipSync(strToU8(atob(packed), true)));

const escapeHtml = (text: string): string => text.replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Without a `<`, nothing in the data can end its element or open a comment. */
const scriptJson = (value: object): string => JSON.stringify(value).replaceAll('<', '\\u003c');

/** The line by which a page is known as the export of these sessions. */
const signatureOf = (trees: readonly QuestTree[]): string =>
  `<meta name="questlog-sessions" content="${hash(JSON.stringify(trees.map(({ session }) => session.id)))}">`;

/** One file that needs no other. With several trees, it offers a list to choose from. */
export function pageOf(trees: readonly QuestTree[]): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${signatureOf(trees)}
<title>${escapeHtml(trees[0]?.goal ?? '')} · Questlog</title>
<style>${unpack(style)}</style>
</head>
<body>
<noscript>This quest tree needs JavaScript.</noscript>
<script type="application/json" id="trees">${scriptJson(trees)}</script>
<script>${unpack(script)}</script>
</body>
</html>
`;
}
