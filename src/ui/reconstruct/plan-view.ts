import { tickedNotes } from '../../core/pages/notes/draft';
import type { NotesPlan, WriteChoices } from '../../core/pages/notes/plan';
import {
  describeEmpty,
  describeQuestFiles,
  describeReading,
  describeSkip,
} from '../../core/pages/notes/summary';
import { plural } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { type Action, addButton, addCheckbox, addFooter } from '../parts/controls';
import { showEmpty, showFolded, showMessage } from '../parts/messages';
import { addNoteRow, type RowContext } from './note-row';

/** The user's choices so far. They outlast a change of range, since a note keeps its id from plan to plan. */
interface Choices extends WriteChoices {
  readonly ticks: Map<string, boolean>;
  readonly titles: Map<string, string>;
  commit: boolean;
  localFolder: boolean;
}

export const noChoices = (): Choices => ({
  ticks: new Map(),
  titles: new Map(),
  commit: false,
  localFolder: false,
});

interface PlanContext extends Pick<RowContext, 'app' | 'owner'> {
  readonly workspace: Workspace;
  /** Where the notes go, in words. */
  readonly folder: string;
  /** What to try when there is nothing to write. */
  readonly remedies: readonly Action[];
  readonly choices: Choices;
  /** Gets the sessions of the ticked notes. */
  readonly onRefine: (sessions: readonly string[]) => void;
  readonly onWrite: () => void;
}

export async function showPlan(el: HTMLElement, plan: NotesPlan, context: PlanContext): Promise<void> {
  if (plan.notes.length === 0) {
    showEmpty(el, 'Nothing to write', describeEmpty(plan), context.remedies);
    showReadAndSkipped(el, plan);
  } else {
    await new PlanView(el, plan, context).drawRows();
  }
}

export function showReadAndSkipped(el: HTMLElement, { skips, read }: NotesPlan): void {
  showFolded(el, `${skips.length} skipped`, skips.map(describeSkip));
  if (read.sessions + read.commits + read.leftOut.length > 0) showMessage(el, 'info', describeReading(read));
}

/** The notes of a plan with the user's choices, which renumber it as they are made. */
class PlanView {
  readonly #plan: NotesPlan;
  readonly #context: PlanContext;
  readonly #rows = new Map<string, ReturnType<typeof addNoteRow>>();
  readonly #all;
  readonly #list;
  readonly #remarks;
  readonly #write;

  constructor(el: HTMLElement, plan: NotesPlan, context: PlanContext) {
    const { choices } = context;
    this.#plan = plan;
    this.#context = context;
    if (plan.notes.every(({ hold }) => hold)) showMessage(el, 'info', describeEmpty(plan));
    this.#remarks = el.createDiv();
    const head = el.createDiv('questlog-plan-head');
    const label = `${plural(plan.notes.length, 'note')} for ${context.folder}`;
    this.#all = addCheckbox(head, label, true, (isTicked) => {
      for (const { id } of plan.notes) choices.ticks.set(id, isTicked);
      this.#update();
    });
    head.createSpan({ cls: 'questlog-muted', text: 'Click a title to change it' });
    this.#list = el.createDiv('questlog-rows');
    showReadAndSkipped(el, plan);

    const footer = addFooter(el);
    addCheckbox(footer, 'Commit the new notes', choices.commit, (commit) => (choices.commit = commit));
    const refine = () =>
      context.onRefine(tickedNotes(plan.choose(choices)).flatMap(({ sessions }) => sessions));
    if (plan.read.sessions > 0) addButton(footer, { label: 'Refine with your model…', run: refine });
    this.#write = addButton(footer, { label: '', run: context.onWrite, isPrimary: true });
    this.#update();
  }

  async drawRows(): Promise<void> {
    const { app, owner, workspace, choices } = this.#context;
    const onTick = (id: string, isTicked: boolean) => {
      choices.ticks.set(id, isTicked);
      this.#update();
    };
    const onTitle = (id: string, title: string) => {
      if (title.trim()) choices.titles.set(id, title);
      else choices.titles.delete(id);
      this.#update();
    };
    const rowContext = { app, owner, calendar: workspace.calendar, onTick, onTitle };
    const chosen = this.#plan.choose(choices).notes;
    for (const [index, note] of this.#plan.notes.entries()) {
      const show = addNoteRow(this.#list, note, choices.titles.get(note.id), rowContext);
      show(chosen[index] ?? note);
      this.#rows.set(note.id, show);
      await workspace.run.yieldToUi();
    }
  }

  #update(): void {
    const { choices } = this.#context;
    const chosen = this.#plan.choose(choices);
    const count = chosen.notes.filter(({ place }) => place).length;
    for (const note of chosen.notes) this.#rows.get(note.id)?.(note);
    this.#all.checked = count === chosen.notes.length;
    this.#all.indeterminate = count > 0 && !this.#all.checked;
    this.#drawRemarks(chosen);

    const lacksConsent = !choices.localFolder && chosen.cautions.some(({ kind }) => kind === 'local-folder');
    this.#write.setButtonText(`Write ${plural(count, 'note')}`).setDisabled(count === 0 || lacksConsent);
  }

  #drawRemarks(chosen: NotesPlan): void {
    const el = this.#remarks;
    el.empty();
    if (chosen.questFiles.length > 0) showMessage(el, 'info', `Also writes ${describeQuestFiles(chosen)}`);
    for (const { kind, text } of chosen.cautions) {
      const message = showMessage(el, kind === 'central-notes' ? 'info' : 'caution', text);
      if (kind !== 'local-folder') continue;
      const { choices } = this.#context;
      addCheckbox(message, 'Create the folder anyway', choices.localFolder, (localFolder) => {
        choices.localFolder = localFolder;
        this.#update();
      });
    }
  }
}
