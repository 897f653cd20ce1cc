import { type App, type EventRef, Events, type Plugin } from 'obsidian';
import type { DeviceSettings, Settings } from '../../core/formats/settings';
import { calendarFor } from '../../core/time/calendar';
import type { Machine } from '../../ports/machine';
import type { Workspace } from '../../ports/workspace';
import { changeDeviceSettings, readDeviceSettings, readSettings } from '../../store/settings';
import { thisMachine } from '../../system/machine';
import { type RunOptions, startRun } from '../../system/run';
import { appVault, vaultLocation } from './app-vault';
import { webWorker } from './web-worker';

/**
 * `settings` also covers changes made elsewhere. `sessions` follows a run that kept, forgot or rejudged any,
 * and `pages` one that wrote notes or decision pages. `tree` follows the drawing of a session in a pane.
 */
type Change = 'settings' | 'sessions' | 'pages' | 'tree' | 'unload';

/** What views and modals get instead of the plugin. */
export interface Services {
  readonly app: App;
  readonly settings: SettingsStore;
  /** Does one piece of work with the settings as they are now. Unloading the plugin cancels it. */
  run<Result>(
    work: (workspace: Workspace) => Promise<Result>,
    options?: Partial<Omit<RunOptions, 'pause'>>,
  ): Promise<Result>;
  /** Hand the result to `registerEvent`. */
  on(change: Change, listener: () => unknown): EventRef;
  announce(change: 'settings' | 'tree'): void;
}

export function createServices(plugin: Plugin): Services {
  const { app } = plugin;
  const changes = new Events();
  const loaded = new AbortController();
  const worker = webWorker();
  plugin.register(() => {
    changes.trigger('unload');
    loaded.abort();
    worker.end();
  });
  const store = settingsStore(
    app,
    (settings) => plugin.saveData(settings),
    () => changes.trigger('settings'),
  );

  return {
    app,
    settings: store,
    on: (change, listener) => changes.on(change, listener),
    announce: (change) => changes.trigger(change),
    async run(work, options = {}) {
      const { machine, settings } = await store.read();
      const signal = options.signal ? AbortSignal.any([loaded.signal, options.signal]) : loaded.signal;
      // Views hear once, when the work is over, and also of what a failed run had done by then.
      const made = new Set<Change>();
      return work({
        machine,
        settings,
        calendar: calendarFor(machine.zone, settings.dayStartHour),
        run: startRun({ ...options, signal, pause: nextTask }),
        vault: appVault(app),
        worker: worker.on(machine),
        onChange: (change) => made.add(change),
      }).finally(() => made.forEach((change) => changes.trigger(change)));
    },
  };
}

/** A message, since a hidden window's timers are slowed to one a second or less. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(undefined);
  });
}

export interface Configuration {
  readonly machine: Machine;
  readonly settings: Settings;
  readonly device: DeviceSettings;
}

/**
 * The files are the truth: sync tools and other vaults change them, so every use reads them afresh.
 * A damaged or newer file is a Problem for readers and writers alike, and so is never replaced.
 */
interface SettingsStore {
  read(): Promise<Configuration>;
  readDevice(): Promise<DeviceSettings>;
  change(change: (settings: Settings) => Settings): Promise<void>;
  changeDevice(change: (device: DeviceSettings) => DeviceSettings): Promise<void>;
}

function settingsStore(
  app: App,
  save: (settings: Settings) => Promise<void>,
  changed: () => void,
): SettingsStore {
  let queue: Promise<unknown> = Promise.resolve();

  /** One at a time, so that no change is lost and no reader meets half a file. */
  function inTurn<Result>(work: (machine: Machine) => Promise<Result>): Promise<Result> {
    const result = queue.then(() => thisMachine(window)).then(work);
    queue = result.catch(() => undefined);
    return result;
  }

  const read = (machine: Machine) => readSettings(machine, vaultLocation(app));
  return {
    read: () =>
      inTurn(async (machine) => ({
        machine,
        settings: await read(machine),
        device: await readDeviceSettings(machine),
      })),
    readDevice: () => inTurn(readDeviceSettings),
    change: (change) => inTurn(async (machine) => save(change(await read(machine)))).then(changed),
    changeDevice: (change) => inTurn((machine) => changeDeviceSettings(machine, change)).then(changed),
  };
}
