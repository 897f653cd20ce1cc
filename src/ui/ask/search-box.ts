import { Component, SearchComponent } from 'obsidian';
import { UsageProblem } from '../../core/problem';
import { plural, withCommas } from '../../core/text/wording';
import type { Calendar, Day } from '../../core/time/calendar';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import { type Hit, SearchIndex, type SearchResult } from '../../workflows/search';
import type { Services } from '../app/services';
import { showEmpty, showProblem } from '../parts/messages';
import { Stage } from '../parts/stage';
import { followLink } from '../quest/open-session';
import { addFilters, type Filters } from './filters';
import { drawHit } from './hit-row';

const PAGE = 20;

/** A field that searches every project as the user types. Its filters and hits show only while it holds a query. */
export class SearchBox extends Component {
  readonly #services: Services;
  readonly #onSearching: (isSearching: boolean) => void;
  readonly #index = new SearchIndex();
  readonly #field: SearchComponent;
  readonly #panel: HTMLElement;
  readonly #filters: Filters;
  readonly #status: HTMLElement;
  readonly #stage: Stage;
  readonly #results: HTMLElement;
  readonly #listId = `questlog-matches-${crypto.randomUUID()}`;
  /** Known once the index has been loaded. */
  #clock?: { readonly calendar: Calendar; readonly today: Day };
  #isLoading = false;
  #rows: { readonly el: HTMLElement; readonly hit: Hit }[] = [];
  #total = 0;
  #selected = 0;
  /** Counts searches, so that a slow one never replaces a later one. */
  #asked = 0;

  constructor(parent: HTMLElement, services: Services, onSearching: (isSearching: boolean) => void) {
    super();
    this.#services = services;
    this.#onSearching = onSearching;
    const el = parent.createDiv({ cls: 'questlog-search-box questlog-tokens', attr: { role: 'search' } });
    this.#field = new SearchComponent(el)
      .setPlaceholder('Search what was said, run and decided')
      .onChange(() => void this.#search());
    this.#field.inputEl.setAttrs({ role: 'combobox', 'aria-controls': this.#listId, 'aria-expanded': false });
    this.#panel = el.createDiv();
    const bar = this.#panel.createDiv('questlog-search-bar');
    this.#filters = addFilters(bar, () => void this.#search());
    this.#status = bar.createDiv({ cls: 'questlog-muted', attr: { role: 'status' } });
    this.#stage = new Stage(services, this.#panel);
    this.#results = this.#panel.createDiv();
    this.#panel.hide();
  }

  override onload(): void {
    const { inputEl } = this.#field;
    this.registerDomEvent(inputEl, 'focus', () => this.#reload());
    this.registerDomEvent(inputEl, 'keydown', (event) => this.#onKey(event));
    for (const change of ['settings', 'sessions'] as const) {
      this.registerEvent(this.#services.on(change, () => this.#clock && this.#reload()));
    }
  }

  override onunload(): void {
    this.#stage.clear();
    this.#asked++;
  }

  focus(): void {
    this.#field.inputEl.focus();
    this.#field.inputEl.select();
  }

  /** What is loaded stays searchable meanwhile. */
  #reload(): void {
    if (this.#isLoading) return;
    this.#isLoading = true;
    void this.#stage
      .run(
        this.#clock ? undefined : 'Reading sessions',
        async (workspace) => {
          const projects = await projectsOfVault(workspace);
          await this.#index.load(workspace, projects);
          return projects;
        },
        (projects, _el, { calendar, machine }) => {
          this.#clock = { calendar, today: calendar.dayOf(machine.now()) };
          this.#filters.offerProjects(projects.map(({ slug }) => slug));
          return this.#search(Math.max(PAGE, this.#rows.length), this.#selected);
        },
      )
      .finally(() => (this.#isLoading = false));
  }

  async #search(limit = PAGE, selected = 0): Promise<void> {
    const query = this.#field.getValue().trim();
    const asked = ++this.#asked;
    this.#panel.toggle(query !== '');
    this.#field.inputEl.setAttr('aria-expanded', query !== '');
    this.#onSearching(query !== '');
    if (query === '' || !this.#clock) return this.#clear();
    try {
      const result = await this.#index.search(query, this.#filters.chosen(this.#clock.today), limit);
      if (asked === this.#asked) this.#draw(result, this.#clock.calendar, selected);
    } catch (error) {
      if (asked !== this.#asked) return;
      this.#clear();
      if (error instanceof UsageProblem) showEmpty(this.#results, 'Nothing found', error.message);
      else showProblem(this.#results, error);
    }
  }

  #clear(): void {
    this.#rows = [];
    this.#results.empty();
    this.#status.empty();
    this.#field.inputEl.removeAttribute('aria-activedescendant');
  }

  #draw({ hits, total, advice }: SearchResult, calendar: Calendar, selected: number): void {
    // Reloading mostly changes nothing, and must not take a row from under the pointer or the focus.
    const shown = this.#rows.map(({ hit }) => hit);
    if (!advice && total === this.#total && JSON.stringify(hits) === JSON.stringify(shown)) return;
    this.#clear();
    this.#total = total;
    if (advice) return showEmpty(this.#results, 'Nothing found', advice);

    this.#status.setText(plural(total, 'turn'));
    const list = this.#results.createDiv({
      cls: 'questlog-matches',
      attr: { id: this.#listId, role: 'listbox' },
    });
    this.#rows = hits.map((hit, index) => {
      const el = list.createDiv({
        cls: 'questlog-match',
        attr: { id: `${this.#listId}-${index}`, role: 'option' },
      });
      drawHit(el, hit, calendar);
      el.onClickEvent((event) => {
        if (event.button > 1) return;
        this.#select(index);
        this.#open(event);
      });
      return { el, hit };
    });
    if (total > hits.length) {
      const text = `Show more (${withCommas(total - hits.length)})`;
      this.#results.createEl('button', { cls: 'questlog-more', text }).addEventListener('click', () => {
        this.#field.inputEl.focus({ preventScroll: true });
        this.#extend();
      });
    }
    this.#select(selected);
  }

  #extend(): void {
    void this.#search(this.#rows.length + PAGE, this.#rows.length);
  }

  #select(index: number): void {
    this.#selected = Math.max(0, Math.min(index, this.#rows.length - 1));
    for (const [position, { el }] of this.#rows.entries())
      el.setAttr('aria-selected', position === this.#selected);
    this.#field.inputEl.setAttr('aria-activedescendant', this.#rows[this.#selected]?.el.id ?? null);
  }

  #onKey(event: KeyboardEvent): void {
    // Enter and the arrows also choose among an input method's candidates.
    if (event.isComposing || this.#field.getValue() === '') return;
    if (event.key === 'Enter') this.#open(event);
    else if (event.key === 'ArrowDown') this.#move(1);
    else if (event.key === 'ArrowUp') this.#move(-1);
    else if (event.key === 'Escape') {
      this.#field.setValue('');
      void this.#search();
    } else return;
    event.preventDefault();
  }

  #move(step: number): void {
    const next = this.#selected + step;
    if (next === this.#rows.length && next < this.#total) return this.#extend();
    this.#select(next);
    this.#rows[this.#selected]?.el.scrollIntoView({ block: 'nearest' });
  }

  #open(event: MouseEvent | KeyboardEvent): void {
    const hit = this.#rows[this.#selected]?.hit;
    if (hit) followLink(this.#services.app, { ...hit, project: hit.project.slug }, event);
  }
}
