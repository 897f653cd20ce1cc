// Three words are drawn at random from a turn, and searched for in the order in which they were drawn.
import { createHash } from 'node:crypto';

const SCRIPTS = {
  Korean: /\p{sc=Hangul}/u,
  Japanese: /[\p{sc=Hiragana}\p{sc=Katakana}]/u,
  Chinese: /\p{sc=Han}/u,
  Cyrillic: /\p{sc=Cyrillic}/u,
  Latin: /\p{sc=Latin}/u,
};
const TRIALS = 200;
const FIRST_HITS = 5;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });

/** The same order in every run. */
const shuffled = (texts, seed = '') =>
  texts
    .map((text) => [
      createHash('sha1')
        .update(seed + text)
        .digest('hex'),
      text,
    ])
    .sort()
    .map(([, text]) => text);

/** Nobody remembers a turn by "the" or by a particle, so the shortest words are passed over. */
function wordsOf(text, script) {
  const isSpaced = script === 'Latin' || script === 'Cyrillic';
  const word = isSpaced ? /^\p{L}{4,}$/u : /^(?!\p{sc=Hiragana}+$)[^ -~]{2,}$/u;
  const segments = [...segmenter.segment(text.slice(0, 2000))].filter(({ isWordLike }) => isWordLike);
  return [...new Set(segments.map(({ segment }) => segment.toLowerCase()))].filter((each) => word.test(each));
}

/** A row for each script and speaker. A turn that was said several times is found when any of them is. */
export async function measureRecall(store, index) {
  const groups = new Map();
  for (const { id } of store.sessions) {
    for (const { role, text } of (await store.load(id))?.quest.session.turns ?? []) {
      const script = Object.keys(SCRIPTS).find((name) => SCRIPTS[name].test(text));
      if (!script || role === 'event') continue;
      const name = `${script}, ${role}`;
      groups.set(name, (groups.get(name) ?? new Set()).add(text));
    }
  }

  const rows = {};
  for (const [name, texts] of [...groups].sort()) {
    let [tried, found] = [0, 0];
    for (const text of shuffled([...texts])) {
      const words = shuffled(wordsOf(text, name.split(',')[0]), text).slice(0, 3);
      if (words.length < 3) continue;
      const { hits } = await index.search(words.join(' '), {}, FIRST_HITS);
      if (hits.some((hit) => hit.text.startsWith(text))) found++;
      if (++tried === TRIALS) break;
    }
    if (tried > 0) rows[name] = { turns: tried, 'in the first five, %': Math.round((100 * found) / tried) };
  }
  return rows;
}
