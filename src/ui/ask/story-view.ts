import { type App, ItemView, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import * as v from 'valibot';
import { Problem } from '../../core/problem';
import { baseName } from '../../core/text/file-name';
import type { Workspace } from '../../ports/workspace';
import { gitRepositoriesOf } from '../../store/ownership';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { tellStory } from '../../workflows/why';
import { subjectNamed } from '../../workflows/why-subject';
import type { Services } from '../app/services';
import { Stage } from '../parts/stage';
import { drawTimeline } from './timeline';

export const STORY_VIEW = 'questlog-story';

/** `subject` is what `questlog why` takes: a path in the project, perhaps with a line, or a commit. */
const Question = v.object({ project: v.string(), subject: v.string() });
export type Question = v.InferOutput<typeof Question>;

const FIRST_CHANGES = 20;
const GROWTH = 5;

/** The story of a file, a line or a commit, as a timeline. */
export class StoryView extends ItemView {
  override icon = 'history';
  readonly #stage: Stage;
  #question: Question = { project: '', subject: '' };

  constructor(leaf: WorkspaceLeaf, services: Services) {
    super(leaf);
    this.contentEl.addClasses(['questlog-story', 'questlog-tokens']);
    this.#stage = new Stage(services, this.contentEl);
  }

  getViewType(): string {
    return STORY_VIEW;
  }

  getDisplayText(): string {
    return this.#question.subject ? `Story of ${baseName(this.#question.subject)}` : 'Story';
  }

  override getState(): Record<string, unknown> {
    return this.#question;
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    if (v.is(Question, state)) this.#question = state;
    await super.setState(state, result);
    this.app.workspace.onLayoutReady(() => void this.#tell('Reading the history', FIRST_CHANGES));
  }

  override onload(): void {
    this.addAction('refresh-cw', 'Refresh', () => void this.#tell('Reading the history', FIRST_CHANGES));
  }

  override onunload(): void {
    this.#stage.clear();
  }

  #tell(activity: string | undefined, most: number): Promise<void> {
    const question = this.#question;
    return this.#stage.run(
      activity,
      (workspace) => answer(workspace, question, most),
      (story, el, { calendar }) => {
        drawTimeline(el, story, { app: this.app, project: question.project, calendar });
        if (!story.hasMore) return;
        const more = el.createEl('button', { cls: 'questlog-more', text: 'Show earlier changes' });
        more.addEventListener('click', () => void this.#extend(story.changes.length));
      },
    );
  }

  /** The reader goes on at the first change that is new. */
  async #extend(shown: number): Promise<void> {
    await this.#tell(undefined, shown * GROWTH);
    this.contentEl.querySelectorAll<HTMLElement>('.questlog-change')[shown]?.focus();
  }
}

async function answer(workspace: Workspace, { project: slug, subject }: Question, most: number) {
  const project = (await projectsOfVault(workspace)).find((known) => known.slug === slug);
  if (!project) throw new Problem(`There is no project “${slug}”. Add it again in Questlog’s settings.`);
  const [folder = workspace.vault.root] = await gitRepositoriesOf(workspace, project);
  return tellStory(workspace, await subjectNamed(workspace, subject, folder, project), most);
}

export const openStory = ({ workspace }: App, question: Question): Promise<void> =>
  workspace.getLeaf('tab').setViewState({ type: STORY_VIEW, state: question, active: true });
