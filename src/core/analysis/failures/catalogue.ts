import { anyPattern } from '../../text/any-pattern';
import { ENVIRONMENT_ERRORS, type EnvironmentCause } from './environment';

/** How tools say that the call itself was wrong. Tried like the environment's errors, and after them for a shell. */
const MISUSE_ERRORS = {
  'edit-mismatch': [
    /string to replace not found|string not found in file|old_string and new_string are exactly the same/,
    /apply_patch verification failed|failed to find expected lines/,
  ],
  'edit-ambiguous': [/found \d+ matches of the string/],
  unread: [/has not been read yet|has been (?:unexpectedly )?modified|must read (?:the )?file/],
  'too-large': [/exceeds maximum allowed|too large to (?:read|process)/],
  'bad-input': [
    /inputvalidationerror|invalid (?:arguments|params|input|regular expression)|regex parse error|\beisdir\b/,
  ],
  'bad-flag': [
    /(?:unknown|unrecogni[sz]ed|invalid|unsupported|bad|no such) (?:shorthand )?(?:option|flag|switch|argument|json field|primary|predicate)/,
    /flag provided but not defined|(?:requires|needs) (?:an argument|a value)|arguments are required|(?:too many|missing required) arguments?|accepts (?:at most )?\d+ arg|^usage: /,
    /parameter cannot be found|cannot be used (?:with|multiple)|are mutually exclusive|invalid value \S{1,60} for|did not match any packages/,
    /unbekannte option|ungültige option|잘못된 옵션|부적절한 옵션|無効なオプション|无效的?选项|无法识别的选项/,
  ],
  'no-tests': [/no test files found|did not match any test files|no tests (?:found|to run|ran)|\b0 selected/],
  'bad-syntax': [
    // zsh takes an unquoted option or address for a file pattern.
    /no matches found: (?:-|\S{1,300}\?\w{1,40}=)/,
    /syntax error near|unexpected eof while|parse error near|unmatched ["'`]|unterminated (?:quoted|.s. command|substitute)|event not found|bad pattern|read-only variable|parsererror/,
    /^jq: (?:error|parse error)|^awk: .{0,80}(?:syntax|illegal)|^sed: -e expression|^e?grep: (?:invalid|unmatched|repetition|parenthes|bracket)/,
  ],
  'bad-message': [
    /\[(?:subject|header|body|footer|type|scope)-(?:case|empty|enum|full-stop|max-(?:line-)?length)\]/,
  ],
  refused: [
    /ignored by one of your \.gitignore|would be overwritten by|non-fast-forward|\(fetch first\)|divergent branches|you have unstaged changes|not fully merged|use --force|already exists/,
  ],
} satisfies Record<string, readonly RegExp[]>;

type MisuseCause = keyof typeof MISUSE_ERRORS;

/** Marks of a test, lint or compiler report: the tool ran, and what it says is about the code. */
const REPORT_MARKS: readonly RegExp[] = [
  /\b[1-9]\d{0,5} (?:tests? |examples?, \d+ )?(?:fail(?:ed|ing|ures?)?|pass(?:ed|ing)?|problems?)\b/,
  /^\s{0,20}(?:--- FAIL|FAIL\b(?!.{0,200}\[setup failed)(?!$)|FAILED \S{1,200}::|\(fail\)|not ok \d|[✗✕×●] )/,
  /Assertion(?:Failed)?Error|assertion (?:.{1,30} )?failed|\bexpect\(|^\s{0,20}Expected:|panicked at|^panic: /,
  /\((?:pass|fail)\) |Tests run: \d|test result: |Failed! {1,3}- |\*\* TEST FAILED|^FAILED \(|^FAILURES!/,
  /^\s{0,8}(?:--> \S|>? ?\d{1,6} [|│] )/,
  /^husky - |^- hook id: |Code style issues found|would reformat /,
  /error (?:TS|CS|FS|BC)\d{3,5}|error\[E\d{4}\]|\(CompileError\)|COMPILATION ERROR|^e: file:|Failed to compile/,
  /\.\w{1,6}:\d{1,6}:\d{1,4}:? (?!E902)\S|\.\w{1,6}:\d{1,6}: (?:error|warning)|^CONFLICT \(/,
];

/** Words of a command that checks the code, whose failure is news and not a slip. */
export const CHECK_COMMAND =
  /(?:^|[\s:/])(?:tests?|spec|lint|build|check|typecheck|type-check|compile|verify|validate|vet|clippy|fmt|format|e2e|ci|checks|tsc|jest|vitest|mocha|playwright|pytest|unittest|tox|mypy|pyright|ruff|eslint|biome|prettier|rspec|rubocop|phpunit|phpstan|golangci-lint|shellcheck|make|mvn|gradlew?|xcodebuild|ctest|credo|analyze)(?:$|[\s:])/;

interface Match<Blame, Cause> {
  readonly blame: Blame;
  readonly cause: Cause;
  readonly line: string;
}

export type KnownFailure = Match<'environment', EnvironmentCause> | Match<'call', MisuseCause>;

/** Finds the first accepted cause that any of the lines shows. */
function matcherFor<const Blame, Cause extends string>(
  blame: Blame,
  errors: Record<Cause, readonly RegExp[]>,
) {
  const causes = (Object.keys(errors) as Cause[]).map((cause) => ({
    cause,
    pattern: anyPattern(errors[cause], 'm'),
  }));
  return (lines: readonly string[], accepts?: (cause: Cause) => boolean): Match<Blame, Cause> | undefined => {
    const text = lines.join('\n').toLowerCase();
    for (const { cause, pattern } of causes) {
      const match = accepts?.(cause) === false ? null : pattern.exec(text);
      if (match) {
        return { blame, cause, line: lines[text.slice(0, match.index).split('\n').length - 1] ?? '' };
      }
    }
    return undefined;
  };
}

export const environmentError = matcherFor('environment', ENVIRONMENT_ERRORS);
export const misuseError = matcherFor('call', MISUSE_ERRORS);

const REPORT = anyPattern(REPORT_MARKS, 'm');
export const isReport = (output: string): boolean => REPORT.test(output);
