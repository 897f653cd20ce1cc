import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseSubject } from '../../../src/core/history/subject';
import { titleFrom } from '../../../src/core/pages/notes/title';

const title = (subject) => titleFrom(parseSubject(subject), 'ledger');

describe('a title', () => {
  it.each([
    ['feat: Add dark mode', 'Add Dark Mode'],
    ['✨ feat(ui)!: add dark mode (#12)', 'Add Dark Mode'],
    ['feat: add dark mode Review-Id: 651b421da38f', 'Add Dark Mode'],
    [':sparkles: add dark mode', 'Add Dark Mode'],
    ['[LED-42] add dark mode.', 'Add Dark Mode'],
    ['LED-42: add dark mode', 'Add Dark Mode'],
    ['Revert "feat(ui): add dark mode"', 'Revert “Add Dark Mode”'],
    ['dev/led 42 add dark mode', 'Add Dark Mode'],
  ])('drops the prefixes and gitmoji of %s', (subject, expected) => expect(title(subject)).toBe(expected));

  it.each([
    ['add csv export to the REST api', 'Add CSV Export to the REST API'],
    ['rename useTotals in app.config.ts', 'Rename useTotals in app.config.ts'],
    ['add --dry-run to `import_rows`', 'Add --dry-run to import_rows'],
    ['support read-only iOS builds', 'Support Read-Only iOS Builds'],
    ['Export für große Dateien beschleunigen', 'Export für Große Dateien Beschleunigen'],
  ])('keeps the acronyms and identifiers of %s', (subject, expected) =>
    expect(title(subject)).toBe(expected),
  );

  it.each([
    ['Cache exchange rates so that reports open without a network', 'Cache Exchange Rates'],
    ['Rework the importer: stream rows, report bad lines', 'Rework the Importer'],
    ['Add monthly budget report with charts for every spending category', 'Add Monthly Budget Report'],
    ['fix: crash when a statement has no closing balance', 'Fix Crash in Ledger'],
  ])('ends where a clause of %s does', (subject, expected) => expect(title(subject)).toBe(expected));

  it.each([
    ['fix: widen the search window', 'Widen the Search Window'],
    ['fix: surface import errors', 'Surface Import Errors'],
    ['fix: stale totals after import', 'Fix Stale Totals After Import'],
    ['fix: CSV quoting in exports', 'Fix CSV Quoting in Exports'],
  ])('puts "Fix" before a fault or a name, and never before a verb: %s', (subject, expected) =>
    expect(title(subject)).toBe(expected),
  );

  it.each([
    ['Trim stray spaces from payee and category names everywhere', 'Trim Stray Spaces'],
    ['Keep a failed import from locking the ledger', 'Keep Failed Import from Locking Ledger'],
    [
      'Add experimental nightly encrypted Google Cloud Storage backups',
      'Add Nightly Encrypted Google Cloud Storage Backups',
    ],
  ])('cuts no phrase of %s in two', (subject, expected) => expect(title(subject)).toBe(expected));

  it.each([
    ['fix(auth): typo', 'Fix Typo in Auth'],
    ['wip', 'WIP in Ledger'],
    ['', 'Work on Ledger'],
  ])('fills out "%s"', (subject, expected) => expect(title(subject)).toBe(expected));

  it.each([
    ['feat: 월별 예산 보고서 추가', '월별 예산 보고서 추가'],
    ['fix: 환율 캐시 만료 오류 수정 및 관련 테스트 코드 정리', '환율 캐시 만료 오류 수정'],
    ['feat: CSVエクスポートを追加', 'CSVエクスポートを追加'],
    [
      '為替レートのキャッシュを追加し、オフラインでもレポートを開けるように読み込み処理を変更',
      '為替レートのキャッシュを追加',
    ],
    [
      'fix：修复导入空文件时的崩溃，并为所有导入格式补充缺失的单元测试和错误提示信息',
      '修复导入空文件时的崩溃',
    ],
  ])('reads naturally for %s', (subject, expected) => expect(title(subject)).toBe(expected));

  it('has three to seven words, whatever the subject', () => {
    const word = fc.constantFrom(
      ...'add fix the of and with cache, rows: ledger CSV - when (old) so a'.split(' '),
    );
    const property = fc.property(fc.array(word, { maxLength: 15 }), (words) => {
      const { length } = title(words.join(' ')).split(' ');
      expect(length).toBeGreaterThanOrEqual(3);
      expect(length).toBeLessThanOrEqual(7);
    });
    fc.assert(property, { seed: 2026, numRuns: 500 });
  });
});
