import { describeLinks, NO_DEAD_LINKS, NOT_FOUND, type Repair } from '../../core/pages/link-repair';
import type { Project } from '../../core/projects/project';
import type { Workspace } from '../../ports/workspace';
import { planLinkRepairs, repairLinks } from '../../workflows/link-repair';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Services } from '../app/services';
import { addButton, addFooter } from '../parts/controls';
import { pageName } from '../parts/lists';
import { addBadge, showEmpty, showFolded, showMessage } from '../parts/messages';
import { WorkModal } from '../parts/stage';

export const openRepairLinks = (services: Services): void =>
  new RepairLinksModal(services, 'Repair links').open();

class RepairLinksModal extends WorkModal {
  override onOpen(): void {
    void this.stage.run('Looking for dead links', inEveryProject(planLinkRepairs), (repairs, el) =>
      this.#preview(el, repairs),
    );
  }

  #preview(el: HTMLElement, repairs: readonly Repair[]): void {
    if (repairs.length === 0) return showEmpty(el, 'No dead links found', NO_DEAD_LINKS);
    showMessage(el, 'info', 'Only the targets of these links change. The rest of each page stays as it is.');
    const list = el.createEl('ul', 'questlog-rows questlog-repairs');
    for (const repair of repairs) {
      const row = list.createEl('li');
      row.createEl('del', { text: pageName(repair.from) });
      if (repair.to) row.createEl('ins', { text: pageName(repair.to) });
      else addBadge(row, `The note was ${NOT_FOUND}`, { isWarning: true });
      showFolded(row, describeLinks([repair]), [...new Set(repair.pages)]);
    }

    const found = repairs.filter(({ to }) => to);
    const footer = addFooter(el);
    addButton(footer, { label: 'Cancel', run: () => this.close() });
    if (found.length > 0) {
      addButton(footer, {
        label: `Repair ${describeLinks(found)}`,
        run: () => this.#repair(),
        isPrimary: true,
      });
    }
  }

  #repair(): Promise<void> {
    return this.stage.run('Repairing links', inEveryProject(repairLinks), (repairs, el) => {
      showEmpty(el, `Repaired ${describeLinks(repairs.filter(({ to }) => to))}`, 'Nothing else was changed.');
      this.addDoneButton(addFooter(el));
    });
  }
}

function inEveryProject(work: (workspace: Workspace, project: Project) => Promise<Repair[]>) {
  return async (workspace: Workspace): Promise<Repair[]> => {
    const repairs: Repair[] = [];
    for (const project of await projectsOfVault(workspace)) repairs.push(...(await work(workspace, project)));
    return repairs;
  };
}
