import { Component, debounce } from 'obsidian';
import { type Calendar, type Day, MINUTE } from '../../core/time/calendar';
import type { Workspace } from '../../ports/workspace';
import type { Services } from '../app/services';
import { carryOver } from '../parts/carry-over';
import { Stage } from '../parts/stage';

const SETTLING_MS = 300;
/** Transcripts grow, and commits are made, without the vault hearing of it. */
const REREADING_INTERVAL = 5 * MINUTE;

/** What every part of a digest is drawn with. */
export interface DigestContext {
  readonly services: Services;
  readonly calendar: Calendar;
  readonly today: Day;
}

interface Content<Data> {
  /** Plain data, since it is compared with what is on show. */
  readonly read: (workspace: Workspace, today: Day) => Promise<Data>;
  readonly draw: (el: HTMLElement, data: Data, context: DigestContext) => void;
}

/** A part of a view or a note that keeps itself up to date, and is drawn again only when it would differ. */
export class Digest<Data> extends Component {
  readonly el: HTMLElement;
  readonly #services: Services;
  readonly #content: Content<Data>;
  readonly #stage: Stage;
  #page: HTMLElement;
  #shown?: string;

  constructor(parent: HTMLElement, services: Services, content: Content<Data>) {
    super();
    this.#services = services;
    this.#content = content;
    this.el = parent.createDiv('questlog-digest questlog-tokens');
    this.#stage = new Stage(services, this.el);
    this.#page = this.el.createDiv();
  }

  override onload(): void {
    const refreshSoon = debounce(() => void this.refresh(), SETTLING_MS, true);
    for (const change of ['settings', 'sessions', 'pages'] as const)
      this.registerEvent(this.#services.on(change, refreshSoon));
    this.registerInterval(window.setInterval(() => this.el.isShown() && refreshSoon(), REREADING_INTERVAL));
    this.register(() => refreshSoon.cancel());
    this.#services.app.workspace.onLayoutReady(() => void this.refresh());
  }

  override onunload(): void {
    this.#stage.clear();
  }

  /** What is on show stays usable meanwhile. */
  refresh(): Promise<void> {
    const { read, draw } = this.#content;
    return this.#stage.run(
      this.#shown ? undefined : 'Reading sessions',
      async (workspace) => {
        const today = workspace.calendar.dayOf(workspace.machine.now());
        return { today, data: await read(workspace, today) };
      },
      (found, _stage, { calendar }) => {
        const shown = JSON.stringify(found);
        if (shown === this.#shown) return;
        this.#shown = shown;
        const page = this.el.createDiv();
        draw(page, found.data, { services: this.#services, calendar, today: found.today });
        carryOver(this.#page, page);
        this.#page = page;
      },
    );
  }
}
