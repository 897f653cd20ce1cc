/** A path starts at the edge of a word: `src/home/index.ts` and `example.com/home/x` are no home folders. */
const PATH_START = String.raw`(?:(?<![\w.~@)\]}-])|(?<=\\[nt]))`;
const NAME_END = String.raw`(?![\w-]|\.\w)`;
const USER = String.raw`(?!(?:Shared|Public|linuxbrew)\b)[^\s/\\"'\`<>|:;,()[\]{}*$]{1,64}`;
const ONLY_IN_A_HOME = String.raw`(?=/(?:\.(?!well-known)[A-Za-z]|(?:Library|Desktop|Documents|Downloads|Developer|Dropbox|OneDrive|go/pkg|(?:ana|mini)conda3)\b))`;

/** `/home/feed` and `/Users/42` may as well be routes of a web site. These may not. */
const UNMISTAKABLE = [
  String.raw`/?[A-Za-z]:[\\/]{1,4}[Uu]sers[\\/]{1,4}${USER}(?: ${USER}(?=\\))?`,
  String.raw`(?:/mnt|/cygdrive)?/[c-e]/Users/${USER}`,
  String.raw`\\{2,4}wsl(?:\$|\.localhost)\\{1,2}[\w.-]{1,40}\\{1,2}home\\{1,2}${USER}`,
  String.raw`(?:(?:/var)?/(?:Users|home)/(?!\d+/)${USER}|/root)${ONLY_IN_A_HOME}`,
  String.raw`(?<=file://)/(?:Users|home)/${USER}`,
  // As it stands in the name of one of Claude Code's transcript folders.
  String.raw`(?<=projects[\\/]{1,2})(?:[A-Z]-)?-(?:Users|home)-\w{1,64}`,
];

const HINT = /[\\/-](?:[Uu]sers|home|root)/;
const HOME_OF_A_FOLDER =
  /^(?:(?:\/var)?\/(?:Users|home)\/(?!Shared\b|linuxbrew\b)[^/]+|\/root(?=\/|$)|[A-Za-z]:[\\/]Users[\\/][^\\/]+)/;

interface HomeFolders {
  /** Takes note of the home folder, if any, in which a working folder lies. */
  readonly learn: (workingFolder: string) => void;
  /** Turns home folders into `~`. */
  readonly shorten: (text: string) => string;
}

export function homeFolders(home: string): HomeFolders {
  const own = home.replace(/[\\/]+$/, '');
  const known = new Set(own.length > 3 ? [own] : []);
  let pattern: RegExp | undefined;
  return {
    learn(workingFolder) {
      const found = HOME_OF_A_FOLDER.exec(workingFolder)?.[0];
      if (!found || known.has(found)) return;
      known.add(found);
      pattern = undefined;
    },
    shorten(text) {
      if (!HINT.test(text) && !text.includes(own)) return text;
      pattern ??= patternFor([...known]);
      return text.replace(pattern, '~');
    },
  };
}

function patternFor(homes: readonly string[]): RegExp {
  const spellings = homes.flatMap((home) => [
    ...spellingsOf(home).map((path) => path.replace(/[.*+?^${}()|[\]\\]/g, '\\$&') + NAME_END),
    String.raw`(?<=[\\/])${home.replace(/[^A-Za-z0-9]/g, '-')}(?!\w)`,
  ]);
  return new RegExp(`${PATH_START}(?:${[...spellings, ...UNMISTAKABLE].join('|')})`, 'g');
}

/** Git, editors and WSL each write a Windows path their own way, and only a known name shows where one with a space ends. */
function spellingsOf(home: string): string[] {
  const [, drive, rest] = /^([A-Za-z]):(.*)/.exec(home.replaceAll('\\', '/')) ?? [];
  if (!drive || !rest) return [home];
  const small = drive.toLowerCase();
  return [home, ...[`${drive}:`, `${small}:`, `/${small}`, `/mnt/${small}`].map((start) => start + rest)];
}
