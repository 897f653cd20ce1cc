import { debounce, type Plugin, PluginSettingTab, type SettingDefinitionItem } from 'obsidian';
import { TEMPLATE_NAMES } from '../../core/formats/settings';
import type { Project } from '../../core/projects/project';
import { projectsOfVault } from '../../workflows/projects/vault-projects';
import type { Configuration, Services } from '../app/services';
import { describeFailure, notifyProblem, showMessage } from '../parts/messages';
import { AUTHORS, textListPage, ROOTS, SECRET_PATTERNS } from '../parts/setting-lists';
import { WHAT_IS_SENT } from '../refine/consent';
import { codexField, consentField, deviceFields, type Field, templateField, timeFields } from './fields';
import { projectList } from './project-rows';

/** What the tab shows. Empty until it is first drawn, since start-up reads nothing. */
interface Snapshot {
  readonly configuration?: Configuration;
  readonly projects?: readonly Project[];
  readonly problem?: string;
}

const fingerprint = ({ configuration, projects, problem }: Snapshot) =>
  JSON.stringify([configuration?.settings, configuration?.device, projects, problem]);

export class SettingsTab extends PluginSettingTab {
  override icon = 'scroll-text';
  readonly #services: Services;
  readonly #fields: Readonly<Record<'agents' | 'time' | 'templates' | 'device', Field[]>>;
  readonly #refreshSoon = debounce(() => this.#refresh());
  #snapshot: Snapshot = {};
  /** Changes that the controls have made and the snapshot does not hold yet. */
  #unsaved = 0;

  constructor(plugin: Plugin, services: Services) {
    super(plugin.app, plugin);
    this.#services = services;
    this.#fields = {
      agents: [codexField(services)],
      time: timeFields(services),
      templates: TEMPLATE_NAMES.map((name) => templateField(services, name)),
      device: deviceFields(services),
    };
    plugin.registerEvent(services.on('settings', this.#refreshSoon));
  }

  override getSettingDefinitions(): SettingDefinitionItem[] {
    const { configuration, projects, problem } = this.#snapshot;
    if (problem) return [this.#problemRow(problem)];

    const { time, templates, device } = this.#fields;
    const rows = (fields: readonly Field[]) =>
      fields.map(({ name, desc, aliases, control }) => ({
        name,
        desc,
        aliases,
        control: configuration ? control : { ...control, disabled: true, validate: undefined },
      }));
    const page = (list: typeof ROOTS) =>
      textListPage(this.#services, list, configuration?.settings[list.key] ?? []);
    const templatesPage = {
      type: 'page',
      name: 'Templates',
      desc: 'Replace a page’s layout with a Mustache file from this vault.',
    } as const;
    const refiningPage = {
      type: 'page',
      name: 'Refine before writing',
      desc: `Catch-up gives finished sessions to the model command first, and pages wait for it. ${WHAT_IS_SENT}`,
    } as const;
    return [
      projectList(this.#services, projects),
      {
        type: 'group',
        heading: 'Notes and pages',
        items: [...rows(time), page(AUTHORS), { ...templatesPage, items: rows(templates) }],
      },
      {
        type: 'group',
        heading: 'Transcripts',
        items: [...rows(this.#fields.agents), page(ROOTS), page(SECRET_PATTERNS)],
      },
      {
        type: 'group',
        heading: 'On this device',
        items: [...rows(device), { ...refiningPage, items: rows(this.#consents()) }],
      },
    ];
  }

  /** The app asks for values whenever it draws the tab, so that is the moment to look at the files again. */
  override getControlValue(key: string): unknown {
    this.#refreshSoon();
    const { configuration } = this.#snapshot;
    return configuration && this.#field(key)?.read(configuration);
  }

  /** The control shows the value already, and drawing it again would take the focus from it. */
  override async setControlValue(key: string, value: unknown): Promise<void> {
    this.#unsaved++;
    try {
      await this.#field(key)?.write(value);
      this.#snapshot = { ...this.#snapshot, configuration: await this.#services.settings.read() };
    } catch (error) {
      notifyProblem(error);
    } finally {
      this.#unsaved--;
      this.#refreshSoon();
    }
  }

  #field(key: string): Field | undefined {
    return [...Object.values(this.#fields).flat(), ...this.#consents()].find(
      ({ control }) => control.key === key,
    );
  }

  #consents(): Field[] {
    return (this.#snapshot.projects ?? []).map(({ slug }) => consentField(this.#services, slug));
  }

  #problemRow(problem: string): SettingDefinitionItem {
    return {
      name: 'The settings cannot be read',
      render: (row) => {
        showMessage(row.descEl, 'problem', problem);
        row.addButton((button) => button.setButtonText('Read again').onClick(() => this.#refresh()));
        this.#refreshSoon();
      },
    };
  }

  async #refresh(): Promise<void> {
    const before = this.#snapshot;
    const fresh = await this.#read();
    if (this.#unsaved > 0 || this.#snapshot !== before || fingerprint(fresh) === fingerprint(before)) return;
    this.#snapshot = fresh;
    this.update();
  }

  async #read(): Promise<Snapshot> {
    try {
      return {
        configuration: await this.#services.settings.read(),
        projects: await this.#services.run(projectsOfVault),
      };
    } catch (error) {
      return { problem: describeFailure(error) };
    }
  }
}
