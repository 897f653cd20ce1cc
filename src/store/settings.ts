import { join } from 'node:path';
import {
  type DeviceSettings,
  parseDeviceSettings,
  parseSettings,
  type Settings,
} from '../core/formats/settings';
import { readText } from '../ports/files';
import type { Machine } from '../ports/machine';
import type { Vault } from '../ports/workspace';

type Device = Pick<Machine, 'files' | 'configFolder'>;
type VaultLocation = Pick<Vault, 'root' | 'configFolder'>;

export const pluginFolder = (vault: VaultLocation): string =>
  join(vault.root, vault.configFolder, 'plugins', 'questlog');

export async function readSettings(
  { files }: Pick<Machine, 'files'>,
  vault: VaultLocation,
): Promise<Settings> {
  const path = join(pluginFolder(vault), 'data.json');
  return parseSettings(await readText(files, path), path);
}

const deviceFile = (device: Device) => join(device.configFolder, 'device.json');

export async function readDeviceSettings(device: Device): Promise<DeviceSettings> {
  return parseDeviceSettings(await readText(device.files, deviceFile(device)), deviceFile(device));
}

/** Reads the file again first, since every vault on the device shares it. */
export async function changeDeviceSettings(
  device: Device,
  change: (settings: DeviceSettings) => DeviceSettings,
): Promise<DeviceSettings> {
  const settings = change(await readDeviceSettings(device));
  await device.files.replace(deviceFile(device), `${JSON.stringify(settings, undefined, 2)}\n`, {
    private: true,
  });
  return settings;
}
