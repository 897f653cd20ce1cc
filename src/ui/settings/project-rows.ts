import type { Setting, SettingDefinitionList } from 'obsidian';
import { Cancelled } from '../../core/problem';
import type { Project } from '../../core/projects/project';
import { readState, recordProject } from '../../store/state';
import { surveyProject } from '../../workflows/projects/survey';
import type { Services } from '../app/services';
import { askFirst } from '../parts/controls';
import { notifyProblem, showProblem, showWarnings } from '../parts/messages';
import { openDiscovery } from '../projects/discovery-modal';
import { showSurvey, showTranscriptFolders, withoutProject } from '../projects/project-list';
import { editStoredProject } from '../projects/project-modal';

/** `projects` is undefined until they have been read. */
export function projectList(services: Services, projects?: readonly Project[]): SettingDefinitionList {
  return {
    type: 'list',
    heading: 'Projects',
    emptyState: projects ? 'None yet. Use + to choose from the projects on this machine.' : 'Reading…',
    addItem: { name: 'Add projects', action: () => openDiscovery(services) },
    onDelete: (index) => projects?.[index] && confirmRemoval(services, projects[index]),
    items: projects?.map((project) => ({
      name: project.slug,
      render(row) {
        row.addExtraButton((button) =>
          button
            .setIcon('pencil')
            .setTooltip(`Edit ${project.slug}`)
            .onClick(() => editStoredProject(services, project)),
        );
        return survey(services, row, project);
      },
    })),
  };
}

/** Returns the way to stop looking. */
function survey(services: Services, { descEl }: Setting, project: Project): () => void {
  const shown = new AbortController();
  const warnings: string[] = [];
  descEl.setText('Looking for sessions…');
  services
    .run((workspace) => surveyProject(workspace, project), {
      signal: shown.signal,
      onWarning: (warning) => warnings.push(warning),
    })
    .then(
      (found) => {
        showSurvey(descEl, found);
        showTranscriptFolders(descEl, found);
        showWarnings(descEl, warnings);
      },
      (error: unknown) => error instanceof Cancelled || showProblem(descEl, error),
    );
  return () => shown.abort();
}

function confirmRemoval(services: Services, project: Project): void {
  const { app, settings } = services;
  // So that it has its folders again if it is ever added back. A state.md that cannot be read must not prevent the removal.
  const record = () =>
    services
      .run(async (workspace) => recordProject(workspace, project, await readState(workspace, project)))
      .catch(notifyProblem);
  const remove = () =>
    record()
      .then(() => settings.change((stored) => withoutProject(stored, project)))
      .catch(notifyProblem);
  const consequence =
    'Questlog stops following it. Its notes, pages and quest files stay in the vault, and you can add it again.';
  askFirst(app, `Remove ${project.slug}?`, [consequence], { label: 'Remove', run: remove });
}
