import type { App } from 'obsidian';
import { maxBy, sumBy } from '../../core/collections';
import { plural } from '../../core/text/wording';
import { catchUp, type CatchUpOptions, type CatchUpReport } from '../../workflows/catch-up';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { offerKeeping } from '../parts/catch-up-mode';
import { addButton, addButtons, addFooter } from '../parts/controls';
import { listPages } from '../parts/lists';
import { notifyProblem, showMessage, showProblem, showWarnings } from '../parts/messages';
import { WorkModal } from '../parts/stage';
import { withProjects } from '../projects/project-chooser';
import { offerRefiningOnce } from '../refine/consent';

const hasWritten = ({ quests, notes, decisions }: CatchUpReport): boolean =>
  quests.length + notes.length + decisions.length > 0;

function showReport(parent: HTMLElement, app: App, report: CatchUpReport, onOpen: () => void): void {
  const { project, notes, decisions, inProgress, doubtful, held, problem } = report;
  const el = parent.createDiv('questlog-report');
  el.createDiv({ cls: 'questlog-report-title', text: project });
  const trouble = problem ?? held;
  if (trouble) showMessage(el, 'problem', trouble);
  if (!trouble || hasWritten(report)) el.createDiv({ cls: 'questlog-muted', text: describeWritten(report) });
  for (const pages of [notes, decisions]) listPages(el, app, pages, onOpen);
  if (doubtful)
    showMessage(
      el,
      'info',
      `Left out: ${plural(doubtful, 'note')} whose commits may be reworded ones. Reconstruct offers them.`,
    );
  if (inProgress > 0)
    showMessage(el, 'info', `Left for later: ${plural(inProgress, 'work block')} still in progress.`);
}

function describeWritten({ sessions, quests, notes, decisions }: CatchUpReport): string {
  const counts = Object.entries({ 'quest file': quests, 'session note': notes, 'decision page': decisions })
    .filter(([, paths]) => paths.length > 0)
    .map(([noun, paths]) => plural(paths.length, noun));
  return counts.length > 0
    ? `Wrote ${new Intl.ListFormat('en-GB').format(counts)}.`
    : `Up to date, with ${plural(sessions, 'session')}.`;
}

/** What the automatic runs have done since the app started. The failure is the last run's. */
export interface Activity {
  readonly reports: readonly CatchUpReport[];
  readonly warnings: readonly string[];
  readonly failure?: unknown;
}

export function openCatchUp(services: Services, options: CatchUpOptions = { pages: true }): void {
  withProjects(services, () => {
    const modal = new CatchUpModal(services, options.pages ? 'Catch up' : 'Keep sessions');
    modal.open();
    void modal.catchUp(options);
  });
}

export function openActivity(services: Services, activity: Activity): void {
  const modal = new CatchUpModal(services, 'Automatic catch-up');
  modal.showActivity(activity);
  modal.open();
}

class CatchUpModal extends WorkModal {
  #writesPages = false;

  /** Every project of the vault, unless `only` has the slugs of some. */
  async catchUp(options: CatchUpOptions, only?: readonly string[]): Promise<void> {
    this.#writesPages = options.pages;
    await this.stage.run(
      'Catching up',
      async (workspace) => {
        const projects = await projectsOfVault(workspace);
        const chosen = projects.filter(({ slug }) => only?.includes(slug) ?? true);
        return catchUp(workspace, chosen, options);
      },
      (reports) => this.#showReports(reports, options.pages),
    );
  }

  showActivity({ reports, warnings, failure }: Activity): void {
    showWarnings(this.stage.el, warnings);
    if (failure) showProblem(this.stage.el, failure);
    else showMessage(this.stage.el, 'info', 'Since Obsidian started:');
    this.#showReports(failure ? reports.filter(hasWritten) : reports, false);
  }

  #offerCodex(count: number): void {
    if (count === 0) return;
    const text = `Codex has ${plural(count, 'session')} in your projects. Should they join this vault? Commits that a note tells already get no second one.`;
    const offer = this.stage.el.createDiv({ cls: 'questlog-offer', text });
    const answer = (codex: boolean) => () =>
      this.services.settings
        .change((stored) => ({ ...stored, codex }))
        .then(() => (codex ? this.catchUp({ pages: this.#writesPages }) : offer.remove()), notifyProblem);
    addButtons(offer, [
      { label: 'Add Codex sessions', run: answer(true) },
      { label: 'Leave them out', run: answer(false) },
    ]);
  }

  #showReports(reports: readonly CatchUpReport[], offersRestoring: boolean): void {
    const { el } = this.stage;
    for (const report of reports) showReport(el, this.app, report, () => this.close());

    const deleted = offersRestoring ? sumBy(reports, (report) => report.deleted) : 0;
    if (deleted > 0)
      showMessage(el, 'info', `Not written again: ${plural(deleted, 'page')} that you deleted.`);
    this.#offerCodex(sumBy(reports, ({ codexWaiting = 0 }) => codexWaiting));
    void offerKeeping(el, this.services);
    const busiest = maxBy(reports, ({ notes }) => notes.length);
    if (busiest?.notes.length) void offerRefiningOnce(el, this.services, busiest.project);

    const footer = addFooter(el);
    const restore = () => this.catchUp({ pages: true, restore: true });
    if (deleted > 0) addButton(footer, { label: `Bring back ${plural(deleted, 'page')}`, run: restore });
    const waiting = reports.filter(({ waitsForModel }) => waitsForModel).map(({ project }) => project);
    const writeAnyway = () => this.catchUp({ pages: true, refiner: false }, waiting);
    if (waiting.length > 0) addButton(footer, { label: 'Write without the model', run: writeAnyway });
    this.addDoneButton(footer);
  }
}
