import { type App, Setting } from 'obsidian';
import { type DecisionPlan, type Evidence, planPages } from '../../core/pages/decisions/plan';
import { describeEmpty, reportOf, REPORT_TITLE, reportRows } from '../../core/pages/decisions/report';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { DayRange } from '../../core/time/calendar';
import {
  type DecisionsResult,
  planDecisions,
  rememberChoices,
  writeDecisions,
} from '../../workflows/decisions';
import { projectsMatching } from '../../workflows/projects/resolve';
import type { Services } from '../app/services';
import { type Action, addFooter, afterTyping, TextSuggest } from '../parts/controls';
import { listPages } from '../parts/lists';
import { showEmpty, showMessage } from '../parts/messages';
import { addRangeChooser } from '../parts/range-chooser';
import { WorkModal } from '../parts/stage';
import { type FormDefaults, withProjects } from '../projects/project-chooser';
import { openReconstruct } from '../reconstruct/reconstruct-modal';
import { openRefine } from '../refine/refine-modal';
import { type Choices, showReview } from './review';

export function openDecisions(services: Services, project?: Project): void {
  withProjects(services, (defaults) =>
    new DecisionsModal(services, { ...defaults, project: project ?? defaults.project }).open(),
  );
}

class DecisionsModal extends WorkModal {
  readonly #defaults: FormDefaults;
  readonly #choices: Choices = { ticks: new Map(), categories: new Map(), titles: new Map(), restore: false };
  readonly #switches = { all: false, star: false };
  /** Other dates and switches need no second reading. */
  readonly #read = new Map<Project, Evidence>();
  #projects: readonly Project[];
  /** Undefined while the typed dates make no range. */
  #range?: DayRange = {};
  #isWriting = false;

  constructor(services: Services, defaults: FormDefaults) {
    super(services, 'Extract decisions');
    this.#defaults = defaults;
    this.#projects = [defaults.project];
  }

  override onOpen(): void {
    addProjectFilter(this.formEl, this.app, this.#defaults, (projects) => {
      this.#projects = projects;
      this.#scan();
    });
    addRangeChooser(this.formEl, {
      today: this.#defaults.today,
      range: {},
      onChange: (range) => {
        this.#range = range;
        this.#scan();
      },
    });
    this.#addSwitch('all', 'Include what the agent proposed or decided alone');
    this.#addSwitch('star', 'Also write STAR stories, for a résumé or an interview');
    this.lifetime.registerEvent(this.services.on('pages', () => this.#readAgain()));
    this.lifetime.registerEvent(this.services.on('sessions', () => this.#readAgain()));
    this.#scan();
  }

  #addSwitch(key: 'all' | 'star', name: string): void {
    new Setting(this.formEl).setName(name).addToggle((toggle) =>
      toggle.onChange((isOn) => {
        this.#switches[key] = isOn;
        this.#scan();
      }),
    );
  }

  #readAgain(): void {
    this.#read.clear();
    this.#scan();
  }

  #scan(): void {
    const projects = this.#projects;
    if (this.#isWriting) return;
    if (!this.#range || projects.length === 0) return this.stage.clear();
    const request = { range: this.#range, ...this.#switches };
    void this.stage.run(
      'Reading sessions',
      async (workspace) => {
        const plans: DecisionPlan[] = [];
        for (const project of projects) {
          const evidence =
            this.#read.get(project) ?? (await planDecisions(workspace, project, request)).evidence;
          this.#read.set(project, evidence);
          plans.push(planPages({ ...evidence, request }));
        }
        return plans;
      },
      (plans, el) => this.#review(el, plans),
    );
  }

  #review(el: HTMLElement, plans: readonly DecisionPlan[]): void {
    const scanned = plans.flatMap((plan) => plan.scanned).length;
    const only = plans.length === 1 && scanned > 0 ? plans[0]?.evidence : undefined;
    const refining = only ? [this.#refining(only)] : [];
    const empty = describeEmpty(
      scanned,
      plans.flatMap(({ found, star }) => [...found, ...(star?.stories ?? [])]).length,
    );
    if (empty) return showEmpty(el, 'No decisions', empty, refining);
    showReview(el.createDiv(), {
      evidence: plans.map(({ evidence }) => evidence),
      choices: this.#choices,
      otherActions: refining,
      onWrite: (shown) => this.#write(shown),
      onReconstruct: (evidence, range) => this.#reconstruct(evidence, range),
    });
  }

  /** The notes list key decisions too, so they must know of the choices so far. */
  #reconstruct(evidence: Evidence, range: DayRange): void {
    void this.stage.run(
      'Remembering choices',
      (workspace) => rememberChoices(workspace, evidence, this.#choices),
      () => {
        this.#readAgain();
        openReconstruct(this.services, evidence.project, { range });
      },
    );
  }

  #refining({ project, request: { range } }: Evidence): Action {
    const run = () => openRefine(this.services, project, { range, all: true });
    return { label: 'Refine with your model…', run };
  }

  #write(shown: readonly DecisionPlan[]): void {
    this.#isWriting = true;
    this.formEl.hide();
    void this.stage.run(
      'Writing pages',
      async (workspace) => {
        const results: DecisionsResult[] = [];
        for (const plan of shown) {
          const { project, request } = plan.evidence;
          results.push(await writeDecisions(workspace, project, request, this.#choices, plan));
        }
        return results;
      },
      (results, el) => {
        if (results.some(({ hasChanged }) => hasChanged)) return this.#showChanged(el, results);
        this.setTitle(REPORT_TITLE);
        showClosingReport(el, this.app, results, () => this.close());
        this.addDoneButton(addFooter(el));
      },
    );
  }

  #showChanged(el: HTMLElement, results: readonly DecisionsResult[]): void {
    const written = results.flatMap((result) => result.written).length;
    const outcome =
      written > 0 ? `only the ${plural(written, 'page')} of the other projects were` : 'nothing was';
    showMessage(
      el,
      'info',
      `The decisions changed after this list was shown, so ${outcome} written. This is the new list.`,
    );
    this.#isWriting = false;
    this.#read.clear();
    this.formEl.show();
    this.#review(
      el,
      results.filter(({ hasChanged }) => hasChanged).map(({ plan }) => plan),
    );
  }
}

function showClosingReport(
  el: HTMLElement,
  app: App,
  results: readonly DecisionsResult[],
  onOpen: () => void,
): void {
  for (const result of results) {
    const facts = el.createEl('dl', 'questlog-decisions-report');
    for (const [label, text] of reportRows(reportOf(result.plan))) {
      facts.createEl('dt', { text: label });
      facts.createEl('dd', { text });
    }
    facts.createEl('dt', { text: 'Output' });
    showOutput(facts.createEl('dd'), app, result, onOpen);
  }
}

function showOutput(el: HTMLElement, app: App, { plan, written }: DecisionsResult, onOpen: () => void): void {
  if (written.length === 0) return el.setText('None');
  const dated = written.filter((path) => path === plan.log?.path || path === plan.star?.path);
  listPages(el, app, [...new Set([...dated, ...written])], onOpen);
}

/** A field for part of a project's name. Left empty, it means every project. */
function addProjectFilter(
  parent: HTMLElement,
  app: App,
  { projects, project }: FormDefaults,
  onChange: (projects: readonly Project[]) => void,
): void {
  const row = new Setting(parent).setName('Project').setDesc('Part of a name, or empty for all.');
  const matching = (typed: string) => (typed.trim() ? projectsMatching(projects, typed) : projects);
  const choose = afterTyping((typed: string) => {
    const chosen = matching(typed);
    row.setErrorMessage(chosen.length > 0 ? null : `No project matches "${typed}".`);
    onChange(chosen);
  });

  row.addText((field) => {
    field.setPlaceholder('All projects').setValue(project.slug).onChange(choose);
    field.inputEl.setAttr('aria-label', 'Project');
    new TextSuggest(app, field.inputEl, (typed) => matching(typed).map(({ slug }) => ({ text: slug })));
  });
}
