import type { App, TFile } from 'obsidian';
import { messageHashes, recognisePage } from '../../core/pages/decisions/coverage';
import { noteFinder, parseNote } from '../../core/pages/notes/existing';
import type { Turn } from '../../core/session/session';
import type { Calendar } from '../../core/time/calendar';
import type { PageLink } from '../../tree/drawer';
import { openPage, previewOnHover } from '../parts/links';
import { pageName } from '../parts/lists';
import { sessionsNamedBy } from './open-session';

/** The decision page and the note that tell of a turn. The app's index finds them wherever they have been moved. */
export async function pagesOfTurn(
  app: App,
  calendar: Calendar,
  session: string,
  turn: Turn,
): Promise<PageLink[]> {
  const files = app.vault.getMarkdownFiles().filter((file) => sessionsNamedBy(app, file).includes(session));
  const pages = await Promise.all(files.map((file) => read(app, file)));

  const [mark = ''] = messageHashes({ messages: [{ turn: turn.id, key: turn.key }] });
  const decision = pages
    .map(({ path, text }) => recognisePage(path, text))
    .find((page) => page?.kind === 'decision' && page.marks.includes(mark));
  const notes = pages.flatMap((page) => parseNote(page, page.text) ?? []);
  const note = noteFinder(notes, calendar)(session, turn.time);
  return [...linkTo(app, 'Decision', decision?.path), ...linkTo(app, 'Note', note?.path)];
}

const read = async ({ vault }: App, file: TFile) => ({
  name: file.basename,
  path: file.path,
  folder: file.parent?.path ?? '',
  text: await vault.cachedRead(file),
});

function linkTo(app: App, kind: string, path: string | undefined): PageLink[] {
  if (!path) return [];
  const attach = (link: HTMLElement) => {
    previewOnHover(app, link, path);
    link.addEventListener('click', (event) => {
      event.preventDefault();
      openPage(app, path, event);
    });
  };
  return [{ kind, name: pageName(path), attach }];
}
