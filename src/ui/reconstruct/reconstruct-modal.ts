import { Setting, type ToggleComponent } from 'obsidian';
import type { NotesPlan, NotesRequest, NotesResult } from '../../core/pages/notes/plan';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { DayRange } from '../../core/time/calendar';
import { planNotes } from '../../workflows/plan-notes';
import { writeNotes } from '../../workflows/write-notes';
import type { Services } from '../app/services';
import { offerKeeping } from '../parts/catch-up-mode';
import { type Action, addButton, addFooter } from '../parts/controls';
import { listPages } from '../parts/lists';
import { showMessage } from '../parts/messages';
import { addRangeChooser, lastDays } from '../parts/range-chooser';
import { WorkModal } from '../parts/stage';
import { showSidebar } from '../parts/views';
import { addProjectChooser, type Outset, withProjects } from '../projects/project-chooser';
import { describeNotesFolder } from '../projects/project-list';
import { editStoredProject } from '../projects/project-modal';
import { noChoices, showAccount, showPlan } from './plan-view';

/** Without a project, the likeliest; without a request, the commits of the last seven days. */
export function openReconstruct(services: Services, project?: Project, request?: NotesRequest): void {
  withProjects(services, (outset) => {
    const start = { ...outset, project: project ?? outset.project };
    new ReconstructModal(services, start, request ?? { range: lastDays(7, outset.today) }).open();
  });
}

class ReconstructModal extends WorkModal {
  #project: Project;
  #range: DayRange | undefined;
  #choices = noChoices();
  #conversations?: ToggleComponent;
  readonly #chooseRange: (range: DayRange) => void;

  constructor(services: Services, outset: Outset, { range, conversations = false }: NotesRequest) {
    super(services, 'Reconstruct session notes');
    this.#project = outset.project;
    this.#range = range;

    addProjectChooser(this.formEl, this.app, outset, (project) => {
      this.#project = project;
      this.#choices = noChoices();
      this.#plan();
    });
    this.#chooseRange = addRangeChooser(this.formEl, {
      today: outset.today,
      range,
      onChange: (chosen) => {
        this.#range = chosen;
        this.#plan();
      },
    });
    new Setting(this.formEl)
      .setName('Include work without commits')
      .addToggle(
        (toggle) => (this.#conversations = toggle.setValue(conversations).onChange(() => this.#plan())),
      );
  }

  override onOpen(): void {
    this.#plan();
  }

  #plan(): void {
    if (!this.#range) return this.stage.clear();
    const request: NotesRequest = { range: this.#range, conversations: this.#conversations?.getValue() };
    const project = this.#project;
    void this.stage.run(
      'Reading sessions and commits',
      (workspace) => planNotes(workspace, project, request),
      (plan, el, workspace) =>
        showPlan(el, plan, {
          app: this.app,
          owner: this.lifetime,
          workspace,
          folder: describeNotesFolder(project),
          remedies: this.#remedies(plan, request),
          choices: this.#choices,
          onWrite: () => void this.#write(request),
        }),
    );
  }

  /** The likeliest first. */
  #remedies({ skips, read }: NotesPlan, { range, conversations }: NotesRequest): Action[] {
    const remedies: Action[] = [];
    if (!conversations && skips.some(({ hasConversation }) => hasConversation)) {
      remedies.push({
        label: 'Write from the conversations',
        run: () => this.#conversations?.setValue(true),
      });
    }
    if (range.since ?? range.until) {
      remedies.push({ label: 'Look at everything', run: () => this.#chooseRange({}) });
    } else if (read.commits === 0) {
      const run = () => {
        this.close();
        editStoredProject(this.services, this.#project);
      };
      remedies.push({ label: 'Edit project…', run });
    }
    return remedies.map((remedy, index) => ({ ...remedy, isPrimary: index === 0 }));
  }

  async #write(request: NotesRequest): Promise<void> {
    this.formEl.hide();
    await this.stage.run(
      'Writing notes',
      (workspace) => writeNotes(workspace, this.#project, request, this.#choices),
      (result, el) => this.#showResult(result, el),
    );
  }

  #showResult({ plan, written, commitReport }: NotesResult, el: HTMLElement): void {
    const paths = written.map(({ path }) => path);
    this.setTitle(`Wrote ${plural(paths.length, 'session note')}`);
    if (paths.length === 0)
      showMessage(el, 'info', 'Another run wrote these notes while the preview was open.');
    listPages(el, this.app, paths, () => this.close());
    for (const sentence of commitReport) showMessage(el, 'info', sentence);
    showAccount(el, plan);
    void offerKeeping(el, this.services);

    const footer = addFooter(el);
    const browse = () => {
      this.close();
      return showSidebar(this.app);
    };
    addButton(footer, { label: 'Show sessions', run: browse });
    this.addDoneButton(footer);
  }
}
