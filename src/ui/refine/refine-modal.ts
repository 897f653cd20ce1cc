import type { Project } from '../../core/projects/project';
import {
  type Candidate,
  describeResult,
  describeSize,
  describeUse,
  hasUnseenTurns,
  type RefinePlan,
  type RefineResult,
} from '../../core/refine/plan';
import { plural } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { discardRefinement, planRefinement, refine, type RefineRequest } from '../../workflows/refine';
import type { Services } from '../app/services';
import { addButton, addCheckbox, addFooter, addTotal } from '../parts/controls';
import { addLongList } from '../parts/lists';
import { addBadge, showEmpty, showMessage } from '../parts/messages';
import { WorkModal } from '../parts/stage';
import { offerRefining } from './consent';

const ROWS_SHOWN = 100;

/** Shows what would be sent to the user's model, and sends it only when the user says so. */
export function openRefine(services: Services, project: Project, request: RefineRequest): void {
  new RefineModal(services, project, request).open();
}

class RefineModal extends WorkModal {
  readonly #project: Project;
  readonly #request: RefineRequest;

  constructor(services: Services, project: Project, request: RefineRequest) {
    super(services, 'Refine with your model');
    this.#project = project;
    this.#request = request;
  }

  override onOpen(): void {
    this.#plan();
  }

  #plan(first?: (workspace: Workspace) => Promise<void>): void {
    const work = async (workspace: Workspace) => {
      await first?.(workspace);
      return planRefinement(workspace, this.#project, this.#request);
    };
    void this.stage.run('Reading sessions', work, (plan, el, workspace) =>
      this.#showPlan(plan, el, workspace),
    );
  }

  #showPlan(plan: RefinePlan, el: HTMLElement, { calendar }: Workspace): void {
    const { command, model, caution, candidates, chosen } = plan;
    if (candidates.length === 0) {
      showEmpty(
        el,
        'No sessions to refine',
        `Questlog found none for ${this.#project.slug} here. Try a longer range.`,
      );
      return;
    }
    const notice = showMessage(
      el,
      'info',
      'Your model judges each of your messages, and writes titles, summaries and stories. The ticked sessions go, masked and shortened, to the command below, and from there to whoever runs its model. Questlog checks its quotations, figures and names against the session, and marks its words.',
    );
    notice.createEl('code', {
      cls: 'questlog-refine-command',
      text: model ? `${command} (${model})` : command,
    });
    if (caution) showMessage(el, 'caution', caution);

    const ticked = new Set(chosen);
    const drawRow = (row: HTMLElement, candidate: Candidate) =>
      drawCandidateRow(row, candidate, {
        day: calendar.dayOf(candidate.start),
        isTicked: ticked.has(candidate),
        onTick(isTicked) {
          if (isTicked) ticked.add(candidate);
          else ticked.delete(candidate);
          sumUp();
        },
        onDiscard: () => this.#discard(candidate),
      });
    addLongList(el, candidates, ROWS_SHOWN, drawRow).addClass('questlog-rows');

    const footer = addFooter(el);
    const total = addTotal(footer);
    addButton(footer, { label: 'Cancel', run: () => this.close() });
    const send = addButton(footer, {
      label: 'Send',
      isPrimary: true,
      run: () => this.#send([...ticked], plan),
    });
    function sumUp(): void {
      total.setText(
        ticked.size > 0
          ? `${plural(ticked.size, 'session')}, ${describeSize([...ticked])}`
          : 'Nothing to send',
      );
      send.setDisabled(ticked.size === 0);
    }
    sumUp();
  }

  #discard({ session }: Candidate): void {
    this.#plan((workspace) => discardRefinement(workspace, this.#project, session));
  }

  #send(chosen: readonly Candidate[], plan: RefinePlan): Promise<void> {
    return this.stage.run(
      'Waiting for the model',
      (workspace) => refine(workspace, this.#project, chosen, plan),
      (results, el) => this.#showResults(results, el),
    );
  }

  #showResults(results: readonly RefineResult[], el: HTMLElement): void {
    for (const result of results) {
      const report = el.createDiv('questlog-report');
      report.createDiv({ cls: 'questlog-report-title', text: result.goal });
      showMessage(report, result.status === 'failed' ? 'problem' : 'info', describeResult(result));
    }
    const use = describeUse(results);
    if (use) el.createDiv({ cls: 'questlog-muted', text: use });
    if (results.some(({ status }) => status === 'refined'))
      void offerRefining(el, this.services, this.#project.slug);

    const footer = addFooter(el);
    addButton(footer, { label: 'Back to the sessions', run: () => this.#plan() });
    this.addDoneButton(footer);
  }
}

interface RowOptions {
  readonly day: string;
  readonly isTicked: boolean;
  readonly onTick: (isTicked: boolean) => void;
  readonly onDiscard: () => void;
}

function drawCandidateRow(row: HTMLElement, candidate: Candidate, options: RowOptions): void {
  const head = row.createDiv('questlog-line');
  const box = addCheckbox(head, candidate.goal, options.isTicked, options.onTick);
  box.disabled = !hasUnseenTurns(candidate);
  if (candidate.isRefined) {
    addBadge(head, hasUnseenTurns(candidate) ? 'Refined, with new turns' : 'Refined');
    addButton(head, { label: 'Discard', run: options.onDiscard });
  }

  const facts = `${options.day} · ${candidate.signal} signal`;
  if (!hasUnseenTurns(candidate)) {
    row.createDiv({ cls: 'questlog-under-checkbox questlog-muted', text: facts });
    return;
  }
  const details = row.createEl('details', 'questlog-under-checkbox');
  details.createEl('summary', {
    cls: 'questlog-muted',
    text: `${facts} · ${describeSize([candidate])} · Read what is sent`,
  });
  const showPrompts = () => {
    for (const text of candidate.prompts)
      details.createEl('pre', { cls: 'questlog-refine-text', text, attr: { tabindex: 0 } });
  };
  details.addEventListener('toggle', showPrompts, { once: true });
}
