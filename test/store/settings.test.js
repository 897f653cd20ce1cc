import { describe, expect, it } from 'vitest';
import { changeDeviceSettings, readDeviceSettings, readSettings } from '../../src/store/settings';
import { readFiles, writeFiles } from '../builders/folders';
import { world } from '../builders/workspace';

async function settingsFrom(content) {
  const { machine, vault } = await world().workspace();
  writeFiles(vault.root, { '.obsidian/plugins/questlog/data.json': content });
  return readSettings(machine, vault);
}

describe('the vault’s settings', () => {
  const saved = JSON.stringify({ gapHours: 2, projects: [{ slug: '가계부' }] }, undefined, 2);

  it.each([
    ['plain', saved],
    ['with a byte order mark and CRLF', `\ufeff${saved.replaceAll('\n', '\r\n')}`],
    ['as UTF-16', Buffer.from(`\ufeff${saved}`, 'utf16le')],
  ])('read the same when saved %s, with defaults for the rest', async (_, content) => {
    expect(await settingsFrom(content)).toMatchObject({
      gapHours: 2,
      dayStartHour: 0,
      projects: [{ slug: '가계부', notesFolder: 'Notes' }],
    });
  });

  it.each(['Work/Notes/', './Work//Notes', 'Work\\Notes'])('take %s for Work/Notes', async (notesFolder) => {
    const { projects } = await settingsFrom(JSON.stringify({ projects: [{ slug: 'app', notesFolder }] }));
    expect(projects[0].notesFolder).toBe('Work/Notes');
  });

  it.each([
    ['{"gapHours": 2', 'data.json is damaged (it is not valid JSON)'],
    ['', 'data.json is damaged (it is empty)'],
    ['{"gapHours": "soon"}', 'gapHours: it must be a number'],
    ['{"dayStartHour": 24}', 'dayStartHour: 24 is not allowed'],
    ['{"roots": "~/other"}', 'roots: it must be a list'],
    ['{"projects": [{}]}', 'projects.0.slug: it is missing'],
    [
      '{"projects": [{"slug": "a", "notesFolder": "../out"}]}',
      /projects\.0\.notesFolder: it must be a path inside the vault/,
    ],
    ['{"secretPatterns": ["("]}', /secretPatterns\.0: it is not a regular expression/],
    ['{"version": 2, "gapHours": "PT3H"}', /newer Questlog/],
  ])('are refused as %s, never replaced by defaults', async (content, message) => {
    await expect(settingsFrom(content)).rejects.toThrow(message);
  });
});

describe('the device’s settings', () => {
  it('keep what they held, known or not, when one is changed', async () => {
    const { machine } = await world().workspace();
    writeFiles(machine.configFolder, { 'device.json': '{"modelCommand": "ask", "later": 1}' });
    await changeDeviceSettings(machine, (settings) => ({ ...settings, gitPath: '/opt/git' }));
    expect(await readDeviceSettings(machine)).toMatchObject({
      modelCommand: 'ask',
      later: 1,
      gitPath: '/opt/git',
    });
  });

  it('are left as they are when damaged', async () => {
    const { machine } = await world().workspace();
    writeFiles(machine.configFolder, { 'device.json': '{"gitPath":' });
    await expect(changeDeviceSettings(machine, (settings) => settings)).rejects.toThrow('is damaged');
    expect(readFiles(machine.configFolder)).toEqual({ 'device.json': '{"gitPath":' });
  });
});
