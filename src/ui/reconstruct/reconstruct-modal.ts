import { Setting, type ToggleComponent } from 'obsidian';
import type { NotesPlan, NotesRequest, NotesResult } from '../../core/pages/notes/plan';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { DayRange } from '../../core/time/calendar';
import type { Workspace } from '../../ports/workspace';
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
import { addProjectChooser, type FormDefaults, withProjects } from '../projects/project-chooser';
import { describeNotesFolder } from '../projects/project-list';
import { editStoredProject } from '../projects/project-modal';
import { openRefine } from '../refine/refine-modal';
import { noChoices, showReadAndSkipped, showPlan } from './plan-view';

const OUTDATED =
  'The project changed while the preview was open, so Questlog stopped. This is what it would write now.';

/** Without a project, the likeliest; without a request, the commits of the last seven days. */
export function openReconstruct(services: Services, project?: Project, request?: NotesRequest): void {
  withProjects(services, (defaults) => {
    const start = { ...defaults, project: project ?? defaults.project };
    new ReconstructModal(services, start, request ?? { range: lastDays(7, defaults.today) }).open();
  });
}

class ReconstructModal extends WorkModal {
  #project: Project;
  #range: DayRange | undefined;
  #choices = noChoices();
  /** Vault paths. A try that was cancelled or failed may have written some notes. */
  #written: string[] = [];
  /** Catch-up changes sessions too, which is no reason to redraw a preview under the user's hands. */
  #awaitsModel = false;
  #conversations?: ToggleComponent;
  readonly #chooseRange: (range: DayRange) => void;

  constructor(services: Services, defaults: FormDefaults, { range, conversations = false }: NotesRequest) {
    super(services, 'Reconstruct session notes');
    this.#project = defaults.project;
    this.#range = range;

    addProjectChooser(this.formEl, this.app, defaults, (project) => {
      this.#project = project;
      this.#choices = noChoices();
      this.#written = [];
      this.#plan();
    });
    this.#chooseRange = addRangeChooser(this.formEl, {
      today: defaults.today,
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
    this.lifetime.registerEvent(this.services.on('sessions', () => this.#awaitsModel && this.#plan()));
    this.#plan();
  }

  #plan(caution?: string): void {
    if (!this.#range) return this.stage.clear();
    const request: NotesRequest = { range: this.#range, conversations: this.#conversations?.getValue() };
    const project = this.#project;
    void this.stage.run(
      'Reading sessions and commits',
      (workspace) => planNotes(workspace, project, request),
      (plan, el, workspace) => {
        if (caution) showMessage(el, 'caution', caution);
        return showPlan(el, plan, {
          app: this.app,
          owner: this.lifetime,
          workspace,
          folder: describeNotesFolder(project),
          remedies: this.#remedies(plan, request),
          choices: this.#choices,
          onRefine: (sessions) => this.#refine(sessions),
          onWrite: () => void this.#write(request, plan.choose(this.#choices)),
        });
      },
    );
  }

  #refine(sessions: readonly string[]): void {
    this.#awaitsModel = true;
    openRefine(this.services, this.#project, { sessions });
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

  async #write(request: NotesRequest, shown: NotesPlan): Promise<void> {
    this.#awaitsModel = false;
    this.formEl.hide();
    await this.stage.run(
      'Writing notes',
      (workspace) => this.#writeRest(workspace, request, shown),
      (result, el) => {
        if (!result.isOutdated) return this.#showResult(result, el);
        this.formEl.show();
        this.#plan(OUTDATED);
      },
    );
  }

  /** Goes on where an earlier try stopped, and commits that try's notes too. */
  #writeRest({ vault, ...workspace }: Workspace, request: NotesRequest, shown: NotesPlan) {
    const written = this.#written;
    const notes = shown.notes.filter(({ place }) => place && !written.includes(place.path));
    const create: typeof vault.create = async (path, content) => {
      const isNew = await vault.create(path, content);
      if (isNew && notes.some(({ place }) => place?.path === path)) written.push(path);
      return isNew;
    };
    return writeNotes({ ...workspace, vault: { ...vault, create } }, this.#project, request, {
      ...this.#choices,
      shown: { ...shown, notes },
      alsoCommit: [...written],
    });
  }

  #showResult({ plan, commitReport, isCommitRefused }: NotesResult, el: HTMLElement): void {
    this.setTitle(`Wrote ${plural(this.#written.length, 'session note')}`);
    for (const sentence of commitReport) showMessage(el, isCommitRefused ? 'problem' : 'info', sentence);
    listPages(el, this.app, this.#written, () => this.close());
    showReadAndSkipped(el, plan);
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
