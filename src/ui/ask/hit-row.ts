import type { Excerpt } from '../../core/search/excerpt';
import type { PassageKind } from '../../core/search/passages';
import type { Calendar } from '../../core/time/calendar';
import { glyphIcon, type GlyphName } from '../../tree/parts/glyphs';
import { CLASS_NAMES } from '../../tree/parts/wording';
import type { Hit } from '../../workflows/search';

const KIND_NAMES: Readonly<Partial<Record<PassageKind, string>>> = {
  question: 'The agent’s question',
  plan: 'Plan',
  commit: 'Commit',
  command: 'Command',
  error: 'Error',
  path: 'Tool call',
};
const CODE: readonly PassageKind[] = ['command', 'error', 'path'];

/** The sentence that matched, and under it who said it, when and where. The glyphs are the tree's. */
export function drawHit(el: HTMLElement, hit: Hit, { dayOf }: Calendar): void {
  glyphIcon(el, glyphOf(hit));
  const sentence = el.createDiv('questlog-match-text');
  sentence.toggleClass('mod-code', CODE.includes(hit.kind));
  drawExcerpt(sentence, hit.excerpt);

  const details = el.createDiv('questlog-match-details');
  const what = [
    KIND_NAMES[hit.kind] ?? (hit.role === 'user' ? 'You' : 'Agent'),
    hit.decision && 'decision',
    hit.class && CLASS_NAMES[hit.class],
  ];
  details.createSpan({
    text: what.filter(Boolean).join(', '),
    attr: { 'data-class': hit.decision ? 'decision' : (hit.class ?? null) },
  });
  details.appendText(` · ${dayOf(hit.time)} · ${hit.project.slug} · ${hit.goal}`);
}

function glyphOf(hit: Hit): GlyphName {
  if (hit.decision) return 'decision';
  return hit.class ?? (hit.kind === 'commit' ? 'commit' : hit.role);
}

function drawExcerpt(el: HTMLElement, { text, marks }: Excerpt): void {
  let drawn = 0;
  for (const [start, end] of marks) {
    el.appendText(text.slice(drawn, start));
    el.createEl('mark', { text: text.slice(start, end) });
    drawn = end;
  }
  el.appendText(text.slice(drawn));
}
