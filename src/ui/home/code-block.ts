import { type MarkdownPostProcessorContext, MarkdownRenderChild } from 'obsidian';
import { type BlockNote, parseBlock } from '../../core/pages/review/block';
import { describePeriod } from '../../core/pages/review/period';
import type { Review } from '../../core/pages/review/review';
import { UsageProblem } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import { nameKey } from '../../core/text/file-name';
import type { Day } from '../../core/time/calendar';
import type { Workspace } from '../../ports/workspace';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { readReview } from '../../workflows/review';
import type { Services } from '../app/services';
import { pageName } from '../parts/lists';
import { showMessage } from '../parts/messages';
import { addBlank } from '../parts/sections';
import { Digest, type DigestContext } from './digest';
import { drawWork } from './work';

export const BLOCK_LANGUAGE = 'questlog';

/** A slip in the block is mended there, so it is shown without an offer to try again. */
type Shown = { readonly review: Review } | { readonly fault: string };

/** Draws a day's or a week's work in place of a code block. The note itself is never changed. */
export function drawBlock(
  services: Services,
  source: string,
  el: HTMLElement,
  context: MarkdownPostProcessorContext,
): void {
  const note = (): BlockNote => {
    const date: unknown = services.app.metadataCache.getCache(context.sourcePath)?.frontmatter?.date;
    return {
      name: pageName(context.sourcePath),
      date: typeof date === 'string' ? date : undefined,
    };
  };
  el.addClass('questlog-block');
  const digest = new Digest(el, services, {
    read: (workspace, today) => read(workspace, source, note(), today),
    draw,
  });
  const child = new MarkdownRenderChild(el);
  child.addChild(digest);

  let { date } = note();
  child.registerEvent(
    services.app.metadataCache.on('changed', () => {
      if (note().date === date) return;
      ({ date } = note());
      void digest.refresh();
    }),
  );
  child.registerEvent(services.on('unload', () => child.unload()));
  context.addChild(child);
}

async function read(workspace: Workspace, source: string, note: BlockNote, today: Day): Promise<Shown> {
  try {
    const { period, project } = parseBlock(source, note, today);
    const projects = projectsNamed(await projectsOfVault(workspace), project);
    return { review: (await readReview(workspace, projects, period)).review };
  } catch (error) {
    if (error instanceof UsageProblem) return { fault: error.message };
    throw error;
  }
}

/** Only among the vault's own: a note must not choose what is read on this machine. */
function projectsNamed(all: readonly Project[], name: string | undefined): readonly Project[] {
  if (all.length === 0)
    throw new UsageProblem('This vault has no projects yet. Add them from Questlog’s home.');
  const named = all.filter(({ slug }) => name === undefined || nameKey(slug) === nameKey(name));
  if (named.length > 0) return named;
  throw new UsageProblem(
    `There is no project "${name}". Choose from ${all.map(({ slug }) => slug).join(', ')}.`,
  );
}

function draw(el: HTMLElement, shown: Shown, context: DigestContext): void {
  if ('fault' in shown) return void showMessage(el, 'problem', shown.fault);
  const { period, projects } = shown.review;
  if (projects.length === 0)
    return void addBlank(el, `No sessions or commits for ${describePeriod(period)}.`);
  el.createEl('h2', { text: describePeriod(period) });
  drawWork(el, shown.review, context);
}
