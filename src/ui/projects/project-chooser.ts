import { type App, FuzzySuggestModal, Setting } from 'obsidian';
import { contains } from '../../core/projects/paths';
import { type Project, projectFolder } from '../../core/projects/project';
import type { Day } from '../../core/time/calendar';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { notifyProblem } from '../parts/messages';
import { openDiscovery } from './discovery-modal';

const LAST_PROJECT = 'questlog-last-project';

/** What a modal needs before it can draw its choosers. */
export interface FormDefaults {
  /** At least one. */
  readonly projects: readonly Project[];
  /** That of the open file, else the one last chosen, else the first. */
  readonly project: Project;
  readonly today: Day;
}

/** Goes on with the vault's projects. A vault that has none is first offered those found on this machine. */
export function withProjects(services: Services, proceed: (defaults: FormDefaults) => void): void {
  services
    .run(async (workspace) => {
      const projects = await projectsOfVault(workspace);
      const project = likeliestProject(services.app, projects);
      if (project) proceed({ projects, project, today: workspace.calendar.dayOf(workspace.machine.now()) });
      else openDiscovery(services, () => withProjects(services, proceed));
    })
    .catch(notifyProblem);
}

function likeliestProject(app: App, projects: readonly Project[]): Project | undefined {
  const path = app.workspace.getActiveFile()?.path ?? '';
  const holdsFile = (project: Project) =>
    [project.notesFolder, projectFolder(project)].some((folder) => folder !== '' && contains(folder, path));
  const last: unknown = app.loadLocalStorage(LAST_PROJECT);
  return projects.find(holdsFile) ?? projects.find(({ slug }) => slug === last) ?? projects[0];
}

export function addProjectChooser(
  parent: HTMLElement,
  app: App,
  { projects, project }: FormDefaults,
  onChange: (project: Project) => void,
): void {
  new Setting(parent).setName('Project').addDropdown((dropdown) => {
    dropdown.selectEl.setAttr('aria-label', 'Project');
    for (const { slug } of projects) dropdown.addOption(slug, slug);
    dropdown.setValue(project.slug).onChange((value) => {
      app.saveLocalStorage(LAST_PROJECT, value);
      onChange(projects.find(({ slug }) => slug === value) ?? project);
    });
  });
}

/** For a command that needs one project and has no modal: asks only where the vault has several. */
export function pickProject(services: Services, proceed: (project: Project) => unknown): void {
  withProjects(services, ({ projects, project }) => {
    const others = projects.filter((other) => other !== project);
    if (others.length === 0) proceed(project);
    else new ProjectPicker(services.app, [project, ...others], proceed).open();
  });
}

class ProjectPicker extends FuzzySuggestModal<Project> {
  readonly #projects: Project[];
  readonly #proceed: (project: Project) => void;

  constructor(app: App, projects: Project[], proceed: (project: Project) => void) {
    super(app);
    this.#projects = projects;
    this.#proceed = proceed;
    this.setPlaceholder('Choose a project');
  }

  getItems(): Project[] {
    return this.#projects;
  }

  getItemText({ slug }: Project): string {
    return slug;
  }

  onChooseItem(project: Project): void {
    this.app.saveLocalStorage(LAST_PROJECT, project.slug);
    this.#proceed(project);
  }
}
