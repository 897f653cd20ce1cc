import { Component, Modal, ProgressBarComponent } from 'obsidian';
import type { Run } from '../../ports/run';
import type { Workspace } from '../../ports/workspace';
import type { Services } from '../app/services';
import { addButton, addFooter, ignoreSecondClicks } from './controls';
import { showProblem, showWarnings } from './messages';

/**
 * The part of a modal or view where work happens. It shows progress and a way to cancel, then the warnings and
 * the result, or the problem and a way to try again. Starting other work cancels what was running.
 */
export class Stage {
  readonly el: HTMLElement;
  readonly #services: Services;
  #current?: AbortController;

  constructor(services: Services, parent: HTMLElement) {
    this.#services = services;
    this.el = parent.createDiv('questlog-stage');
  }

  /** Settles when the outcome is on show, and never rejects. Without an `activity`, nothing changes until then. */
  async run<Result>(
    activity: string | undefined,
    work: (workspace: Workspace) => Promise<Result>,
    show: (result: Result, el: HTMLElement, workspace: Workspace) => unknown,
  ): Promise<void> {
    this.#current?.abort();
    if (activity) this.el.empty();
    const current = (this.#current = new AbortController());
    const warnings: string[] = [];
    const onProgress = activity ? showProgress(this.el, activity, () => current.abort()) : undefined;
    const takeStage = () => {
      if (this.#current !== current) return false;
      this.el.empty();
      showWarnings(this.el, warnings);
      return true;
    };

    try {
      await this.#services.run(
        async (workspace) => {
          const result = await work(workspace);
          if (takeStage()) await show(result, this.el, workspace);
        },
        { signal: current.signal, onProgress, onWarning: (warning) => warnings.push(warning) },
      );
    } catch (error) {
      if (!takeStage()) return;
      showProblem(this.el, error);
      addButton(addFooter(this.el), { label: 'Try again', run: () => this.run(activity, work, show) });
    }
  }

  /** Cancels what is running and empties the stage. Call it on closing. */
  clear(): void {
    this.#current?.abort();
    this.#current = undefined;
    this.el.empty();
  }
}

function showProgress(parent: HTMLElement, activity: string, cancel: () => void): Run['progress'] {
  const box = parent.createDiv({ cls: 'questlog-progress', attr: { 'aria-busy': true } });
  const label = box.createDiv({ text: `${activity}…` });
  const bar = new ProgressBarComponent(box).setValue(0);
  addButton(box, { label: 'Cancel', run: cancel });
  return (step, done, total) => {
    label.setText(total > 1 ? `${step}: ${done} of ${total}` : `${step}…`);
    bar.setValue(total > 0 ? (100 * done) / total : 0);
  };
}

/** A modal with a form above a stage. Closing it cancels its work, and it closes with the plugin. */
export class WorkModal extends Modal {
  protected readonly services: Services;
  protected readonly formEl: HTMLElement;
  protected readonly stage: Stage;
  /** Loaded while the modal is open: the owner of previews and listeners. */
  protected readonly lifetime = new Component();

  constructor(services: Services, title: string) {
    super(services.app);
    this.services = services;
    this.setTitle(title).modalEl.addClass('questlog-modal');
    this.formEl = this.contentEl.createDiv('questlog-form');
    this.stage = new Stage(services, this.contentEl);
    ignoreSecondClicks(this);
    this.lifetime.load();
    this.lifetime.registerEvent(services.on('unload', () => this.close()));
  }

  /** The last button of a finished run. It takes the focus, so that Enter closes the modal. */
  protected addDoneButton(footer: HTMLElement): void {
    const done = addButton(footer, { label: 'Done', run: () => this.close(), isPrimary: true });
    done.buttonEl.focus({ preventScroll: true });
  }

  override onClose(): void {
    this.stage.clear();
    this.lifetime.unload();
  }
}
