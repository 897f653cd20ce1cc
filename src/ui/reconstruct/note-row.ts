import { type App, type Component, setTooltip } from 'obsidian';
import type { PlannedNote } from '../../core/pages/notes/plan';
import { plural } from '../../core/text/wording';
import type { Calendar } from '../../core/time/calendar';
import { addIconButton } from '../parts/controls';
import { pageName, previewPage } from '../parts/lists';
import { addBadge } from '../parts/messages';

export interface RowContext {
  readonly app: App;
  readonly calendar: Calendar;
  readonly owner: Component;
  readonly onTick: (id: string, isTicked: boolean) => void;
  readonly onTitle: (id: string, title: string) => void;
}

/** Draws one note of a plan. Returns the way to show it as the user's choices have left it. */
export function addNoteRow(
  list: HTMLElement,
  first: PlannedNote,
  typedTitle: string | undefined,
  context: RowContext,
): (note: PlannedNote) => void {
  const { app, calendar, owner } = context;
  const hours = new Set([first.start, first.end].map(calendar.clockOf));
  const when = `${first.day} ${[...hours].join('–')}`;
  const item = list.createDiv('questlog-note');
  const row = item.createDiv('questlog-line');
  const tick = row.createEl('input', {
    type: 'checkbox',
    attr: { 'aria-label': `Write the note of ${when}` },
  });
  const number = row.createSpan('questlog-note-number');
  const body = row.createDiv('questlog-note-body');
  const title = body.createEl('input', {
    type: 'text',
    value: typedTitle ?? first.title,
    placeholder: first.title,
    attr: { 'aria-label': `Title of ${when}` },
  });
  showFacts(body.createDiv('questlog-note-facts questlog-muted'), first, when);
  const eye = addIconButton(row, 'eye', { label: 'Preview', run: togglePreview });
  const preview = item.createDiv();

  let note = first;
  let isPreviewed = false;
  function drawPreview(): void {
    eye.setAttr('aria-expanded', isPreviewed);
    eye.toggleClass('is-active', isPreviewed);
    preview.empty();
    if (!isPreviewed) return;
    preview.createDiv({
      cls: 'questlog-note-path questlog-muted',
      text: note.place?.path ?? 'Not ticked, so it will not be written.',
    });
    void previewPage(preview, app, note.render(note.title), owner);
  }

  function togglePreview(): void {
    isPreviewed = !isPreviewed;
    drawPreview();
  }

  function show(next: PlannedNote): void {
    const hasChanged = next.title !== note.title || next.place?.path !== note.place?.path;
    note = next;
    tick.checked = note.place !== undefined;
    item.toggleClass('is-unticked', !note.place);
    number.setText(note.place ? (pageName(note.place.path).split(' ')[0] ?? '') : '');
    if (hasChanged && isPreviewed) drawPreview();
  }

  tick.addEventListener('change', () => context.onTick(first.id, tick.checked));
  title.addEventListener('input', () => context.onTitle(first.id, title.value));
  drawPreview();
  return show;
}

function showFacts(
  el: HTMLElement,
  { commitCount, sessionCount, isInProgress, hold }: PlannedNote,
  when: string,
): void {
  const commits = commitCount > 0 ? plural(commitCount, 'commit') : 'conversation only';
  const sessions = sessionCount > 0 ? plural(sessionCount, 'session') : 'Git only';
  el.createSpan({ text: [when, commits, sessions].join(' · ') });
  if (isInProgress) {
    setTooltip(
      addBadge(el, 'In progress', { isWarning: true }),
      'A note is written once. Work that follows gets a further note.',
    );
  }
  if (hold) {
    addBadge(el, hold.kind === 'covered' ? 'Covered' : 'Deleted');
    el.createSpan({ text: hold.reason });
  }
}
