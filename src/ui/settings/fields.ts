import { normalizePath, type SettingControl, type SettingDefinitionControl } from 'obsidian';
import type { CatchUpMode, TemplateName } from '../../core/formats/settings';
import { TEMPLATES } from '../../core/pages/templates';
import { messageOf } from '../../core/problem';
import { cleanPath, collapseHome, expandHome } from '../../core/projects/paths';
import { isInsideVault } from '../../core/projects/project';
import { templateFault } from '../../core/text/template';
import type { Configuration, Services } from '../app/services';
import { catchUpMode, setCatchUpMode } from '../parts/catch-up-mode';
import { consentFor, setConsent } from '../refine/consent';

/** A row with one control, and where its value is kept. */
export interface Field extends SettingDefinitionControl {
  readonly read: (configuration: Configuration) => unknown;
  readonly write: (value: unknown) => Promise<void>;
}

const MODES: Record<CatchUpMode, string> = {
  off: 'Off',
  quests: 'Quest files only',
  everything: 'Everything',
};
const isMode = (value: unknown): value is CatchUpMode => typeof value === 'string' && value in MODES;

const TEMPLATE_TITLES: Record<TemplateName, string> = {
  note: 'Session note',
  log: 'Decision log',
  decision: 'Decision page',
  star: 'STAR stories',
  lessons: 'Lessons',
  review: 'Weekly review',
};

export function timeFields({ settings }: Services): Field[] {
  const number = (
    key: 'gapHours' | 'dayStartHour',
    control: Partial<SettingControl & { type: 'number' }>,
  ) => ({
    control: { ...control, type: 'number' as const, key },
    read: (configuration: Configuration) => configuration.settings[key],
    write: (value: unknown) => settings.change((stored) => ({ ...stored, [key]: Number(value) })),
  });
  return [
    {
      name: 'Gap between work blocks',
      desc: 'A pause of more than this many hours starts a new note.',
      ...number('gapHours', {
        step: 'any',
        validate: (hours) =>
          hours > 0 && hours <= 24 ? undefined : 'Give more than 0 hours and at most 24.',
      }),
    },
    {
      name: 'Start of the day',
      desc: 'Work before this hour counts for the day before. 0 is midnight.',
      ...number('dayStartHour', {
        validate: (hour) =>
          Number.isInteger(hour) && hour >= 0 && hour <= 23 ? undefined : 'Give a whole hour from 0 to 23.',
      }),
    },
  ];
}

export function templateField(services: Services, name: TemplateName): Field {
  return {
    name: TEMPLATE_TITLES[name],
    control: {
      type: 'file',
      key: `template-${name}`,
      placeholder: 'Built in',
      filter: ({ extension }) => extension === 'md',
      validate: (path) => (path ? faultInFile(services, name, path) : undefined),
    },
    read: ({ settings }) => settings.templates[name] ?? '',
    write: (path) =>
      services.settings.change((stored) => ({
        ...stored,
        templates: { ...stored.templates, [name]: path || undefined },
      })),
  };
}

async function faultInFile({ app }: Services, name: TemplateName, path: string): Promise<string | undefined> {
  const file = isInsideVault(path) && app.vault.getFileByPath(normalizePath(path));
  if (!file) return `There is no ${path} in this vault. Choose a file from the list.`;
  const { example } = TEMPLATES[name];
  try {
    const fault = templateFault(await app.vault.cachedRead(file), example);
    return fault && `${path} ${fault}. This template can use ${Object.keys(example).join(', ')}.`;
  } catch (error) {
    return messageOf(error);
  }
}

export function deviceFields(services: Services): Field[] {
  const { settings } = services;
  return [
    {
      name: 'Catch up automatically',
      desc: 'After start-up and when transcripts change. “Everything” also writes the notes and decision pages that are due; choose it on one device only.',
      aliases: ['sync'],
      control: { type: 'dropdown', key: 'catchUp', options: MODES },
      read: ({ device }) => catchUpMode(services, device) ?? 'off',
      write: (mode) => setCatchUpMode(services, isMode(mode) ? mode : 'off'),
    },
    {
      name: 'Path to Git',
      desc: 'Only needed when Git is not in one of the usual places.',
      control: {
        type: 'text',
        key: 'gitPath',
        placeholder: 'Found automatically',
        validate: (path) => programFault(services, path),
      },
      read: ({ device }) => device.gitPath,
      write: async (path) => {
        const { machine } = await settings.read();
        await settings.changeDevice((device) => ({
          ...device,
          gitPath: collapseHome(cleanPath(String(path)), machine.home),
        }));
      },
    },
    {
      name: 'Model command',
      desc: 'Runs only when sessions are refined. It gets the prompt on standard input.',
      aliases: ['refine'],
      control: { type: 'text', key: 'modelCommand', placeholder: 'Claude Code’s print mode' },
      read: ({ device }) => device.modelCommand,
      write: (command) =>
        settings.changeDevice((device) => ({ ...device, modelCommand: String(command).trim() })),
    },
    {
      name: 'Model',
      desc: 'Which of Claude Code’s models refines, such as sonnet or opus.',
      control: { type: 'text', key: 'modelName', placeholder: 'Claude Code’s default' },
      read: ({ device }) => device.modelName,
      write: (name) => settings.changeDevice((device) => ({ ...device, modelName: String(name).trim() })),
    },
    {
      name: 'Sessions to refine in a day',
      desc: 'The most that catch-up sends, for the projects that are refined before writing.',
      control: {
        type: 'number',
        key: 'refiningLimit',
        validate: (count) => (Number.isInteger(count) && count >= 0 ? undefined : 'Give a whole number.'),
      },
      read: ({ device }) => device.refiningLimit,
      write: (count) => settings.changeDevice((device) => ({ ...device, refiningLimit: Number(count) })),
    },
  ];
}

export const consentField = (services: Services, slug: string): Field => ({
  name: `Refine ${slug}`,
  control: { type: 'toggle', key: `refining ${slug}` },
  read: ({ device }) => typeof consentFor(services, device, slug) === 'number',
  write: (isOn) => setConsent(services, slug, Boolean(isOn)),
});

async function programFault({ settings }: Services, path: string): Promise<string | undefined> {
  if (!path.trim()) return undefined;
  const { files, home } = (await settings.read()).machine;
  const stat = await files.stat(expandHome(path, home)).catch(() => undefined);
  return stat && !stat.isFolder
    ? undefined
    : 'There is no program at this path. Give the whole path, with the file’s name.';
}

export const codexField = ({ settings }: Services): Field => ({
  name: 'Read Codex sessions',
  desc: 'From CODEX_HOME, ~/.codex and the folders that you add here. A vault that was begun without them is asked first.',
  control: { type: 'toggle', key: 'codex' },
  read: (configuration) => configuration.settings.codex ?? true,
  write: (isOn) => settings.change((stored) => ({ ...stored, codex: Boolean(isOn) })),
});
