import { collapseHome } from '../../core/projects/paths';
import type { Project } from '../../core/projects/project';
import { plural } from '../../core/text/wording';
import type { Workspace } from '../../ports/workspace';
import { searchedFolders } from '../../store/roots';
import { discoverProjects } from '../../workflows/projects/discover';
import { placeBeside } from '../../workflows/projects/propose';
import { type Survey, surveyProject } from '../../workflows/projects/survey';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { offerKeeping } from '../parts/catch-up-mode';
import { type Action, addButton, addFooter, addIconButton } from '../parts/controls';
import { notifyProblem, showEmpty } from '../parts/messages';
import { addRoot } from '../parts/setting-lists';
import { WorkModal } from '../parts/stage';
import { showSurvey, withProject } from './project-list';
import { editProject } from './project-modal';

/** A project that the vault does not have yet, or has without its new location. */
interface Candidate {
  survey: Survey;
  isTicked: boolean;
  /** Its notes folder is settled. Otherwise that depends on which others are ticked. */
  isPlaced: boolean;
}

export function openDiscovery(services: Services, onAdded?: () => void): void {
  new DiscoveryModal(services, onAdded).open();
}

class DiscoveryModal extends WorkModal {
  readonly #onAdded?: () => void;
  #known: readonly Project[] = [];
  /** Latest work first. */
  #candidates: Candidate[] = [];

  constructor(services: Services, onAdded?: () => void) {
    super(services, 'Add projects');
    this.#onAdded = onAdded;
  }

  override onOpen(): void {
    void this.stage.run(
      'Looking for projects',
      (workspace) => this.#discover(workspace),
      (_, el, workspace) =>
        this.#candidates.length > 0 ? this.#showCandidates(el, workspace) : this.#showNone(el, workspace),
    );
  }

  async #discover(workspace: Workspace): Promise<void> {
    this.#known = await projectsOfVault(workspace);
    this.#candidates = [];
    for (const project of await discoverProjects(workspace)) {
      const known = this.#known.find(({ slug }) => slug === project.slug);
      if (known?.repositories.length === project.repositories.length) continue;
      const survey = await surveyProject(workspace, project);
      this.#candidates.push({
        survey,
        isTicked: this.#candidates.length === 0,
        isPlaced: known !== undefined,
      });
    }
  }

  #byHand(): Action {
    const run = () =>
      editProject(this.services, { others: this.#known, onSave: (project) => this.#add([project]) });
    return { label: 'Enter a project by hand', run };
  }

  #showNone(el: HTMLElement, workspace: Workspace): void {
    const searched = searchedFolders(workspace).map((folder) => collapseHome(folder, workspace.machine.home));
    showEmpty(
      el,
      this.#known.length > 0 ? 'No further projects found' : 'No projects found',
      `Questlog looked for Claude Code transcripts in ${searched.join(' and ')}.\nA Git repository alone is enough for session notes.`,
      [
        { label: 'Look in another folder', run: () => addRoot(this.services, () => this.onOpen()) },
        this.#byHand(),
      ],
    );
  }

  #showCandidates(el: HTMLElement, workspace: Workspace): void {
    el.createDiv({
      cls: 'questlog-muted',
      text: 'Choose the projects that this vault should keep a record of.',
    });
    const list = el.createDiv('questlog-rows');
    void offerKeeping(el, this.services);
    const footer = addFooter(el);
    addButton(footer, this.#byHand()).setClass('mod-secondary');
    const run = () => this.#placed(workspace).then((projects) => this.#add(projects), notifyProblem);
    const add = addButton(footer, { label: '', run, isPrimary: true });

    const draw = () => {
      const { length } = this.#candidates.filter(({ isTicked }) => isTicked);
      add.setButtonText(`Add ${plural(length, 'project')}`).setDisabled(length === 0);
      for (const drawRow of rows) drawRow();
    };
    // The ticks show at once, and the notes folders when they are settled.
    const changed = () => {
      draw();
      this.#placed(workspace).then(draw, notifyProblem);
    };
    const rows = this.#candidates.map((candidate) => this.#addRow(list, candidate, changed));
    changed();
  }

  /** Returns the way to draw the row's present state. */
  #addRow(list: HTMLElement, candidate: Candidate, changed: () => void): () => void {
    const row = list.createDiv('questlog-line');
    const label = row.createEl('label', 'questlog-checkbox');
    const box = label.createEl('input', { type: 'checkbox' });
    const text = label.createDiv('questlog-project-choice');
    const edit = addIconButton(row, 'pencil', { label: 'Edit', run: () => this.#edit(candidate, changed) });
    box.addEventListener('change', () => {
      candidate.isTicked = box.checked;
      changed();
    });
    return () => {
      const { survey, isTicked } = candidate;
      box.checked = isTicked;
      text.setText(survey.project.slug);
      edit.setAttr('aria-label', `Edit ${survey.project.slug}`);
      showSurvey(text.createDiv('questlog-muted'), survey, { withNotesFolder: isTicked });
    };
  }

  /** The ticked projects, each given a notes folder that the others leave free. */
  async #placed(workspace: Workspace): Promise<Project[]> {
    const ticked = this.#candidates.filter(({ isTicked }) => isTicked);
    const settled = [
      ...this.#known,
      ...ticked.filter(({ isPlaced }) => isPlaced).map(({ survey }) => survey.project),
    ];
    for (const candidate of ticked.filter(({ isPlaced }) => !isPlaced)) {
      const project = await placeBeside(workspace, candidate.survey.project, settled);
      candidate.survey = { ...candidate.survey, project };
      settled.push(project);
    }
    return ticked.map(({ survey }) => survey.project);
  }

  #edit(candidate: Candidate, changed: () => void): void {
    const { project: edited } = candidate.survey;
    // One that is not ticked keeps its name, but has no claim on the plain notes folder.
    const rivals = this.#candidates.map(({ survey: { project }, isTicked, isPlaced }) =>
      isTicked || isPlaced ? project : { ...project, notesFolder: `${project.slug}/Notes` },
    );
    const save = async (project: Project) => {
      const survey = await this.services.run((workspace) => surveyProject(workspace, project));
      Object.assign(candidate, { survey, isTicked: true, isPlaced: true });
      changed();
    };
    editProject(this.services, {
      project: edited,
      others: [...this.#known, ...rivals].filter(({ slug }) => slug !== edited.slug),
      onSave: (project) => save(project).catch(notifyProblem),
    });
  }

  #add(projects: readonly Project[]): void {
    this.close();
    this.services.settings
      .change((settings) => projects.reduce((sofar, project) => withProject(sofar, project), settings))
      .then(this.#onAdded, notifyProblem);
  }
}
