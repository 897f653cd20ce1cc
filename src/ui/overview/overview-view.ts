import { type App, ItemView, type ViewStateResult, type WorkspaceLeaf } from 'obsidian';
import * as v from 'valibot';
import { sumBy } from '../../core/collections';
import type { Overview } from '../../core/pages/overview/overview';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { planBases, writeBases } from '../../workflows/bases';
import { readOverview } from '../../workflows/overview';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { carryOver } from '../parts/carry-over';
import { addButton, addLink } from '../parts/controls';
import { openPage } from '../parts/links';
import { addLongList, pageName } from '../parts/lists';
import { notifyProblem, showEmpty } from '../parts/messages';
import { addBlank, addSection, shortDay } from '../parts/sections';
import { Stage } from '../parts/stage';
import { claimEscape } from '../parts/views';
import { editStoredProject } from '../projects/project-modal';
import { drawCalendar } from './calendar';
import { drawDecisions } from './decisions';
import { drawDetours } from './detours';
import { drawIssues } from './issues';
import { drawLessons } from './lessons';
import type { Panel } from './panel';

export const OVERVIEW_VIEW = 'questlog-overview';
export const OVERVIEW_ICON = 'layout-dashboard';

const ViewState = v.object({ project: v.string() });

export class OverviewView extends ItemView {
  override icon = OVERVIEW_ICON;
  readonly #services: Services;
  readonly #stage: Stage;
  #page: HTMLElement;
  #slug = '';
  /** What the page was drawn from. */
  #shown?: string;

  constructor(leaf: WorkspaceLeaf, services: Services) {
    super(leaf);
    this.#services = services;
    this.contentEl.addClasses(['questlog-overview', 'questlog-tokens']);
    this.#stage = new Stage(services, this.contentEl);
    this.#page = this.contentEl.createDiv();
    // Escape leaves a lesson's editor.
    claimEscape(this);
  }

  getViewType(): string {
    return OVERVIEW_VIEW;
  }

  getDisplayText(): string {
    return this.#slug ? `Overview of ${this.#slug}` : 'Overview';
  }

  override getState(): Record<string, unknown> {
    return { project: this.#slug };
  }

  override async setState(state: unknown, result: ViewStateResult): Promise<void> {
    if (v.is(ViewState, state)) this.#slug = state.project;
    await super.setState(state, result);
    this.app.workspace.onLayoutReady(() => this.#refresh());
  }

  override onload(): void {
    this.addAction('refresh-cw', 'Refresh', () => {
      this.#shown = undefined;
      this.#refresh();
    });
    for (const change of ['settings', 'sessions', 'pages'] as const)
      this.registerEvent(this.#services.on(change, () => this.#refresh()));
  }

  override onunload(): void {
    this.#stage.clear();
  }

  /** A page that is on show stays usable meanwhile. */
  #refresh(): void {
    void this.#stage.run(
      this.#shown ? undefined : 'Reading the project',
      (workspace) => readProject(workspace, this.#slug),
      (found, _stage, { calendar, machine }) => {
        const today = calendar.dayOf(machine.now());
        const shown = JSON.stringify([today, found?.project, found && withoutVerdicts(found.overview)]);
        if (shown === this.#shown) return;
        this.#shown = shown;

        const { scrollTop } = this.contentEl;
        const page = this.contentEl.createDiv('questlog-overview-page');
        if (found) draw(page, { ...found, services: this.#services, calendar, today }, found.missingBases);
        else showEmpty(page, `No project “${this.#slug}”`, 'Add it again in Questlog’s settings.');
        carryOver(this.#page, page);
        this.#page = page;
        this.contentEl.scrollTop = scrollTop;
      },
    );
  }
}

async function readProject(workspace: Workspace, slug: string) {
  const project = (await projectsOfVault(workspace)).find((known) => known.slug === slug);
  if (!project) return undefined;
  const overview = await readOverview(workspace, project);
  return { project, overview, missingBases: (await planBases(workspace, project)).map(({ path }) => path) };
}

/** A lesson's card shows a verdict by itself, and in place, so that is no reason to draw the page again. */
const withoutVerdicts = (overview: Overview) => ({
  ...overview,
  lessons: overview.lessons
    .map((lesson) => JSON.stringify({ ...lesson, verdict: undefined, snippet: undefined }))
    .sort(),
});

function draw(el: HTMLElement, panel: Panel, missingBases: readonly string[]): void {
  const { overview, project } = panel;
  const header = el.createEl('header');
  header.createEl('h1', { text: project.slug });
  if (overview.days.length === 0) {
    const edit = { label: 'Edit project…', run: () => editStoredProject(panel.services, project) };
    return showEmpty(
      el,
      'No work yet',
      'Questlog found no sessions, commits or notes in the project’s folders.',
      [edit],
    );
  }

  header.createEl('p', { cls: 'questlog-figures', text: figuresOf(panel) });
  drawCalendar(el, panel);
  drawDetours(el, panel);
  const columns = el.createDiv('questlog-columns');
  drawLessons(columns.createDiv(), panel);
  const side = columns.createDiv();
  drawDecisions(side, panel);
  drawIssues(side, panel);
  drawBasesOffer(side, panel, missingBases);
}

function figuresOf({ overview: { days, sessions }, today }: Panel): string {
  const commits = sumBy(days, (day) => day.commits);
  const worked = `${plural(days.length, 'day')} of work since ${shortDay(days[0]?.day ?? today, today)}`;
  return [worked, plural(sessions.length, 'session'), plural(commits, 'commit')].join(' · ');
}

/** Each project has one overview, which is brought forward if it is open. */
export async function openOverview({ workspace }: App, { slug }: Project): Promise<void> {
  const open = workspace
    .getLeavesOfType(OVERVIEW_VIEW)
    .find((leaf) => leaf.getViewState().state?.project === slug);
  const leaf = open ?? workspace.getLeaf('tab');
  if (!open) await leaf.setViewState({ type: OVERVIEW_VIEW, state: { project: slug }, active: true });
  await workspace.revealLeaf(leaf);
}

/** Nothing once the bases have been written. */
function drawBasesOffer(parent: HTMLElement, panel: Panel, missing: readonly string[]): void {
  if (missing.length === 0) return;
  const { body, head } = addSection(parent, 'Bases');
  const offer = addBlank(
    body,
    `Tables to sort and filter: ${missing.map(pageName).join(' and ')}. They are written once.`,
  );

  async function create(): Promise<void> {
    const written = await panel.services.run((workspace) => writeBases(workspace, panel.project));
    button.buttonEl.remove();
    offer.setText(
      written.length > 0 ? 'Written, and now yours to change:' : 'They have been written already.',
    );
    addLongList(body, written, written.length, (el, path) =>
      addLink(el, pageName(path), (event) => openPage(panel.services.app, path, event)),
    );
    body.querySelector('a')?.focus();
  }
  const button = addButton(head, { label: 'Create bases', run: () => create().catch(notifyProblem) });
}
