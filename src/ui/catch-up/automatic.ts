import { Component, debounce, setIcon, setTooltip } from 'obsidian';
import type { CatchUpMode } from '../../core/formats/settings';
import { Cancelled, messageOf } from '../../core/problem';
import { MINUTE } from '../../core/time/calendar';
import type { Workspace } from '../../ports/workspace';
import { catchUp, type CatchUpReport } from '../../workflows/catch-up';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { catchUpMode } from '../parts/catch-up-mode';
import { type Activity, openActivity } from './catch-up-modal';

/** Transcripts lie outside the vault, where the app reports no changes. A look at unchanged ones opens none. */
const POLL_INTERVAL = MINUTE;
/** Settings are saved as they are typed, and no page should be written under half a value. */
const SETTLING_MS = 2000;

/** Catches up after start-up and as transcripts change, if this device has opted in. It speaks only in the status bar. */
export class AutomaticCatchUp extends Component {
  readonly #services: Services;
  readonly #statusEl: HTMLElement;
  #running?: AbortController;
  #activity: Activity = { reports: [], warnings: [] };

  constructor(services: Services, statusEl: HTMLElement) {
    super();
    this.#services = services;
    this.#statusEl = statusEl;
  }

  override onload(): void {
    const services = this.#services;
    this.#statusEl.addClass('questlog-status-item', 'mod-clickable');
    this.#statusEl.hide();
    this.registerDomEvent(this.#statusEl, 'click', () => openActivity(services, this.#activity));

    const runSoon = debounce(() => this.#run(), SETTLING_MS, true);
    const restart = () => {
      this.#running?.abort();
      this.#running = undefined;
      runSoon();
    };
    this.registerEvent(services.on('settings', restart));
    // Pages that were held back may just have been written by hand.
    this.registerEvent(
      services.on('pages', () => this.#activity.reports.some(({ held }) => held) && runSoon()),
    );
    this.registerInterval(window.setInterval(runSoon, POLL_INTERVAL));
    this.register(() => runSoon.cancel());
    services.app.workspace.onLayoutReady(runSoon);
  }

  async #run(): Promise<void> {
    if (this.#running) return;
    const services = this.#services;
    const running = (this.#running = new AbortController());
    try {
      const mode = catchUpMode(services, await services.settings.readDevice()) ?? 'off';
      if (mode === 'off') return this.#statusEl.hide();
      await services.run((workspace) => this.#catchUp(workspace, mode), {
        signal: running.signal,
        onWarning: (warning) =>
          this.#record({ warnings: [...new Set([...this.#activity.warnings, warning])] }),
        onProgress: (step, done, total) =>
          total > 1 && this.#show('refresh-cw', `${done}/${total}`, `Questlog: ${step}`),
      });
    } catch (failure) {
      if (failure instanceof Cancelled) return;
      this.#record({ failure });
      this.#showTrouble(messageOf(failure));
    } finally {
      if (this.#running === running) this.#running = undefined;
    }
  }

  async #catchUp(workspace: Workspace, mode: CatchUpMode): Promise<void> {
    const options = { pages: mode === 'everything', automatic: true };
    const reports = await catchUp(workspace, await projectsOfVault(workspace), options);
    this.#record({
      reports: reports.map((report) => withEarlier(report, this.#activity.reports)),
      failure: undefined,
    });

    const problem = reports.map((report) => report.problem ?? report.held).find(Boolean);
    const waiting = reports.find(({ waitsForModel }) => waitsForModel)?.held;
    if (waiting && waiting === problem)
      this.#show('hourglass', 'Pages wait for your model', `${waiting} Click to write them without it.`);
    else if (problem) this.#showTrouble(problem);
    else if (reports.some(({ codexWaiting }) => codexWaiting))
      this.#show('scroll-text', 'Codex sessions found', 'Click to say whether they may join this vault');
    else
      this.#show(
        'scroll-text',
        '',
        `Questlog caught up at ${workspace.calendar.clockOf(workspace.machine.now())}`,
      );
  }

  #record(news: Partial<Activity>): void {
    this.#activity = { ...this.#activity, ...news };
  }

  #showTrouble(cause: string): void {
    this.#show('alert-triangle', 'Questlog could not catch up', cause);
  }

  #show(icon: string, text: string, tooltip: string): void {
    this.#statusEl.setText(text);
    setIcon(this.#statusEl.createSpan({ cls: 'status-bar-item-icon', prepend: true }), icon);
    setTooltip(this.#statusEl, tooltip, { placement: 'top' });
    this.#statusEl.show();
  }
}

/** A report that also names what earlier runs wrote for its project. */
function withEarlier(report: CatchUpReport, earlier: readonly CatchUpReport[]): CatchUpReport {
  const before = earlier.find(({ project }) => project === report.project);
  const all = (kind: 'quests' | 'notes' | 'decisions') => [
    ...new Set([...(before?.[kind] ?? []), ...report[kind]]),
  ];
  return { ...report, quests: all('quests'), notes: all('notes'), decisions: all('decisions') };
}
