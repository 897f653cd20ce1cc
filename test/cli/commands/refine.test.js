import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { isAlive } from '../../../src/system/program';
import { barePath, questlog, startQuestlog } from '../../builders/cli';
import { readFiles, writeFiles } from '../../builders/folders';
import { standInModel } from '../../builders/model';
import { transcript } from '../../builders/transcript';
import { world } from '../../builders/workspace';

const SECRET = `ghp_${'a1B2c3'.repeat(6)}`;
const idOf = (number) => `${String(number).padStart(8, '0')}-0000-4000-8000-000000000000`;
const onPosix = it.skipIf(process.platform === 'win32');

const sayNothing = () => ({ classes: [] });
const answerWell = ({ cite }) => ({
  classes: [
    { ...cite('Pas de serveur'), class: 'correction' },
    { turn: 'T1', quote: 'words that nobody wrote', class: 'correction' },
  ],
  decisions: [
    {
      ...cite('Pas de serveur'),
      attribution: 'user-rejected',
      category: 'TS',
      title: 'Disque <% x %> [[lien]]',
      rationale: cite('le Pi manque de mémoire'),
      story: {
        situation: 'Peu de mémoire.',
        task: 'Cacher.',
        action: 'Le disque ![](x).',
      },
    },
  ],
});

function setUp(count = 1, extend = () => {}) {
  const { home, vault, addTranscript } = world();
  const cwd = join(home, 'app');
  mkdirSync(cwd);
  const sessions = Array.from({ length: count }, (_, index) => {
    const log = transcript({ id: idOf(index + 1), cwd, start: Date.UTC(2026, 2, index + 1, 9) })
      .user(`Il faut un cache. Le jeton est ${SECRET}`)
      .agent('Je propose Redis.')
      .bash('cat notes.txt', 'private reading matter')
      .user('Pas de serveur en plus, le Pi manque de mémoire.')
      .write('cache.ts', 'export {};');
    extend(log, index);
    return { log, path: addTranscript(cwd, log.id, log.jsonl()) };
  });
  const common = ['--vault', vault, '--project', cwd];
  const run = (args, options) => questlog([...args, ...common], { home, ...options });
  const refine = (model, ...args) => run(['refine', '--model-command', model.command, ...args]);
  return { home, vault, sessions, common, run, refine };
}

describe('before sending', () => {
  it('shows exactly the masked text that it later sends, and neither sends nor writes without a yes', async () => {
    const { vault, refine } = setUp();
    const model = standInModel(answerWell);
    const [plan, shown, unasked] = [
      await refine(model, '--dry-run'),
      await refine(model, '--show'),
      await refine(model),
    ];

    expect(plan.stdout).toMatch(/1 session, masked; 1 call, [\d,]+ characters/);
    expect(unasked).toMatchObject({ code: 1, stderr: expect.stringContaining('--yes') });
    expect([model.calls(), readFiles(vault)]).toEqual([[], {}]);

    await refine(model, '--yes');
    const [{ prompt }] = model.calls();
    expect(shown.stdout).toContain(prompt);
    expect(prompt).toContain('Le jeton est ‹masked›');
    expect(prompt).not.toContain('private reading matter');
  });

  it('takes the ten sessions with the highest signal, unless others are named', async () => {
    const deciding = (log, index) =>
      index !== 10 && log.user("Let's use SQLite instead of Redis, because it is one file.");
    const { refine } = setUp(11, deciding);
    const chosen = async (...args) =>
      (await refine({ command: 'absent' }, '--dry-run', '--json', ...args)).json.sessions;

    const topUnrefined = (await chosen()).map(({ session }) => session);
    expect(topUnrefined).toHaveLength(10);
    expect(topUnrefined).not.toContain(idOf(11));
    expect(await chosen('00000011')).toMatchObject([{ session: idOf(11) }]);
  });

  onPosix(
    "runs Claude Code without tools, transcript or hooks, unless this device's settings name another",
    async () => {
      const { home, vault, run } = setUp(2);
      const [claude, local, intruder] = [
        standInModel(sayNothing, { name: 'claude' }),
        standInModel(sayNothing),
        standInModel(sayNothing),
      ];
      writeFiles(vault, {
        '.obsidian/plugins/questlog/data.json': JSON.stringify({ modelCommand: intruder.command }),
      });
      const env = { PATH: claude.folder + delimiter + barePath() };

      await run(['refine', idOf(1), '--yes'], { env });
      writeFiles(home, { '.config/questlog/device.json': JSON.stringify({ modelCommand: local.command }) });
      await run(['refine', idOf(2), '--yes'], { env });

      const [{ args }] = claude.calls();
      expect(args.slice(0, 5)).toEqual(['-p', '--tools', '', '--no-session-persistence', '--safe-mode']);
      expect(JSON.parse(args[args.indexOf('--json-schema') + 1]).required).toEqual(['verdicts']);
      expect(local.calls()[0].args).toEqual([]);
      expect([local.calls().length, intruder.calls().length]).toEqual([1, 0]);
    },
  );

  onPosix('finds a relative program from the current folder', async () => {
    const model = standInModel(sayNothing);
    const { code } = await setUp().run(['refine', '--yes', '--model-command', './model.cjs'], {
      cwd: model.folder,
    });
    expect([code, model.calls().length]).toEqual([0, 1]);
  });
});

describe('with a good answer', () => {
  it('keeps what is borne out, uses it even after the transcript is gone, and can discard it', async () => {
    const { sessions, run, refine } = setUp();
    const corrections = async () =>
      (await run(['tree', idOf(1), '--json'])).json.trees[0].nodes.filter(
        (node) => node.class === 'correction',
      );
    const before = await corrections();

    const { json } = await refine(standInModel(answerWell), '--yes', '--json');
    expect(json.sessions).toMatchObject([{ status: 'refined', kept: 2, dropped: 1 }]);
    expect((await run(['tree', sessions[0].path, '--json'])).json.trees[0].nodes).toContainEqual(
      (await corrections())[0],
    );
    rmSync(sessions[0].path);
    expect(await corrections()).toMatchObject([
      { judgedBy: 'model', text: expect.stringContaining('Pas de serveur') },
    ]);
    expect((await run(['decisions', '--dry-run', '--json'])).json.decisions).toMatchObject([
      { title: expect.stringContaining('(model-written)') },
    ]);

    expect((await run(['refine', idOf(1), '--discard'])).stdout).toContain('Discarded');
    expect(await corrections()).toEqual(before);
  });

  it('marks and disarms its prose in every page', async () => {
    const { vault, run, refine } = setUp();
    await refine(standInModel(answerWell), '--yes');
    await run(['reconstruct', '--since', '2026-01-01']);
    await run(['decisions', '--star']);

    const pages = Object.entries(readFiles(vault)).filter(
      ([path, text]) => path.endsWith('.md') && text.includes('Disque'),
    );
    expect(pages.map(([, text]) => text).join()).toContain('Peu de mémoire.');
    for (const [path, text] of pages.filter(([path]) => !path.endsWith('state.md'))) {
      expect(text, path).toContain('model-written');
      expect(text.split('\n---\n').slice(1).join(), path).not.toMatch(/<%|\[\[lien|!\[\]\(/);
    }
  });

  it('pays for no turn twice, and keeps its work when the session grows', async () => {
    const { sessions, run, refine } = setUp();
    await refine(standInModel(answerWell), '--yes');
    const model = standInModel(sayNothing);
    expect((await refine(model, '--yes')).stdout).toContain('Nothing to send');

    const [{ log, path }] = sessions;
    const known = log.jsonl().length;
    appendFileSync(path, log.user('Encore une chose.').jsonl().slice(known));
    await refine(model, '--yes');
    expect(model.calls()).toHaveLength(1);
    expect(model.calls()[0].prompt.split('The turns:')[1].match(/"id"/g)).toHaveLength(1);
    expect((await run(['decisions', '--dry-run', '--json'])).json.decisions).toMatchObject([
      { title: expect.stringContaining('(model-written)') },
    ]);
  });

  it("applies the user's later secret patterns to it", async () => {
    const { vault, run, refine } = setUp();
    await refine(standInModel(answerWell), '--yes');
    writeFiles(vault, {
      '.obsidian/plugins/questlog/data.json': JSON.stringify({ secretPatterns: ['Disque'] }),
    });
    expect((await run(['decisions', '--dry-run', '--json'])).json.decisions[0].title).toMatch(/^‹masked›/);
  });
});

describe('before the pages are written', () => {
  const edit = ({ cite, turns }) => {
    const objection = cite('Pas de serveur');
    const said = (text) => [{ text, cites: [objection.turn] }];
    return {
      verdicts: [
        { turn: turns[0].id, attribution: 'none' },
        { ...objection, attribution: 'user-rejected', major: true, title: 'Garder le cache sur disque' },
      ],
      notes: [
        {
          title: 'Cache sur disque',
          summary: [...said('Le cache va sur le [[disque]].'), ...said('Gain de 93%.')],
        },
      ],
      open: said('Le cache ne se vide jamais.'),
      stories: [
        {
          title: 'Un cache sans serveur',
          situation: said('Le Pi est petit.'),
          action: said('J’ai pris le disque.'),
        },
      ],
    };
  };
  const pagesIn = (vault) =>
    Object.fromEntries(Object.entries(readFiles(vault)).filter(([path]) => /(?<!state)\.md$/.test(path)));
  const pageNamed = (vault, name) =>
    Object.entries(pagesIn(vault)).find(([path]) => path.includes(name))?.[1];
  const decide = (log) =>
    log.user("Let's use SQLite instead of Postgres, because it needs no server.").write('db.ts', 'x');

  it('puts its prose on the note, the decision page and the story, with links and one mark each', async () => {
    const { vault, run } = setUp();
    const model = standInModel(edit);
    const flags = ['--refine', '--yes', '--model-command', model.command];
    await run(['reconstruct', '--all', '--conversations', ...flags]);
    await run(['decisions', '--star', ...flags]);
    expect(model.calls()).toHaveLength(1);

    const note = pageNamed(vault, 'Cache Sur Disque');
    expect(note).toMatch(
      /Le cache va sur le .+disque.+\(\[\[.+\.quest#T\d+\|T\d+\]\]\)\n\n\*The title and summary are model-written/,
    );
    expect(note).toContain('Left open (model-written): Le cache ne se vide jamais.');
    expect(note).not.toMatch(/93%|\[\[disque/);
    expect(pageNamed(vault, 'Garder le cache')).toContain('# Garder le cache sur disque\n');
    expect(pageNamed(vault, 'star-resume')).toMatch(
      /Un cache sans serveur\n\n\*This story is model-written[^]+### Action\n\nJ’ai pris le disque\. \(\[\[/,
    );
  });

  it('keeps the quest file and writes no page when the model fails', async () => {
    const { vault, run } = setUp(1, decide);
    const failing = standInModel(() => 'No.').command;
    const { code, json } = await run(['sync', '--refine', '--yes', '--model-command', failing, '--json']);
    expect([code, pagesIn(vault)]).toEqual([1, {}]);
    expect(json.projects).toMatchObject([{ waitsForModel: true, quests: [expect.any(String)] }]);
  });

  it('refines under a standing consent up to the daily limit, and then waits unless told not to', async () => {
    const { home, vault, run } = setUp(2, decide);
    const model = standInModel(edit);
    const device = { modelCommand: model.command, refiningLimit: 1, refining: { [vault]: { app: 0 } } };
    writeFiles(home, { '.config/questlog/device.json': JSON.stringify(device) });

    await run(['sync']);
    const [{ held }] = (await run(['sync', '--json'])).json.projects;
    expect([held, pagesIn(vault)]).toEqual([expect.stringContaining('limit of 1 session a day'), {}]);

    await run(['sync', '--no-refine']);
    expect(pageNamed(vault, 'Garder le cache')).toBeDefined();
    expect(model.calls()).toHaveLength(1);
  });
});

describe('a long session', () => {
  const lengthen = (log) => {
    for (let step = 0; step < 100; step++) log.user(`Étape ${step}. ${'bla '.repeat(900)}`).agent('Fait.');
  };

  it('goes in parts that together hold every turn', async () => {
    const model = standInModel(sayNothing);
    await setUp(1, lengthen).refine(model, '--yes');
    const parts = model.calls().map(({ prompt }) => prompt.split('The turns:')[1]);
    expect(parts).toHaveLength(3);
    expect(parts.join().match(/Étape \d+/g)).toEqual(
      Array.from({ length: 100 }, (_, step) => `Étape ${step}`),
    );
  });

  it('keeps the parts that were answered when a later one fails, and sends only the rest next time', async () => {
    const { refine } = setUp(1, lengthen);
    const model = standInModel(({ call }) => (call === 2 ? 'No.' : { verdicts: [] }));
    const { code, stdout } = await refine(model, '--yes');
    expect([code, stdout]).toEqual([1, expect.stringContaining('Kept the first 1 part')]);

    await refine(model, '--yes');
    const prompts = model.calls().map(({ prompt }) => prompt);
    expect([prompts.length, prompts[2]]).toEqual([4, prompts[1]]);
  });
});

describe("Claude Code's envelope", () => {
  onPosix(
    'gives the answer and what was used, with the model that was chosen and a word on billing',
    async () => {
      const inEnvelope = ({ cite }) => ({
        is_error: false,
        structured_output: { verdicts: [{ ...cite('Pas de serveur'), attribution: 'user-rejected' }] },
        total_cost_usd: 0.031,
        usage: {
          input_tokens: 200,
          cache_read_input_tokens: 1000,
          output_tokens: 90,
          service_tier: 'standard',
        },
        modelUsage: { 'small-model': {} },
      });
      const claude = standInModel(inEnvelope, { name: 'claude' });
      const env = { PATH: claude.folder + delimiter + barePath(), ANTHROPIC_API_KEY: 'not-a-key' };
      const { stdout, stderr } = await setUp().run(['refine', '--yes', '--model', 'small'], { env });

      expect(claude.calls()[0].args.slice(-2)).toEqual(['--model', 'small']);
      expect(stderr).toContain('will bill that key');
      expect(stdout).toMatch(
        /Kept 1 proposal\.\nsmall-model read 1,200 tokens and wrote 90 tokens, worth \$0\.03/,
      );
    },
  );
});

describe('with trouble', () => {
  const fails = (said) => `() => { console.error(${JSON.stringify(said)}); process.exitCode = 1; }`;

  it.each([
    ['an older version', fails("error: unknown option '--safe-mode'"), /older version.*--safe-mode/, 1],
    ['no login', fails('Not logged in · Please run /login'), /is not logged in/, 1],
    ['an error in the envelope', () => ({ is_error: true, result: 'Invalid API key' }), /not logged in/, 1],
    ['a rate limit', () => 'Claude AI usage limit reached', /rate or usage limit/, 1],
    ['a crash', fails(`bad token ${SECRET} \u001b[2J`), /exit code 1\. It said: bad token ‹masked›/, 2],
    ['prose', () => 'I would rather not.', /not valid.*I would rather not/, 2],
    ['silence', () => {}, /printed nothing/, 2],
    ['a flood', () => 'x'.repeat(3e6), /too much output/, 2],
  ])('explains %s, changes nothing and soon stops asking', async (_, behave, message, calls) => {
    const { vault, refine } = setUp(3);
    const model = standInModel(behave);
    const { code, stderr } = await refine(model, '--yes');
    expect(stderr).toMatch(message);
    expect(stderr).not.toContain('\u001b');
    expect([code, model.calls().length, readFiles(vault)]).toEqual([1, calls, {}]);
  });

  it('names a missing program', async () => {
    const { code, stderr } = await setUp().refine({ command: 'no-such-model' }, '--yes');
    expect([code, stderr]).toEqual([1, expect.stringContaining('"no-such-model" was not found')]);
  });

  it('keeps the sessions that were answered beside one that was not', async () => {
    const model = standInModel(({ call }) => (call === 2 ? 'No.' : { classes: [] }));
    const { code, json } = await setUp(3).refine(model, '--yes', '--json');
    expect([code, ...json.sessions.map(({ status }) => status)]).toEqual([1, 'refined', 'failed', 'refined']);
  });

  const hang = () => void setInterval(() => {}, 1000);

  it('ends a model that is too slow', async () => {
    const { code, stderr } = await setUp().refine(standInModel(hang), '--yes', '--timeout', '0.2');
    expect([code, stderr]).toEqual([1, expect.stringContaining('timed out')]);
  });

  onPosix.each(['SIGINT', 'SIGHUP'])('ends the model on %s', async (signal) => {
    const { home, vault, common } = setUp();
    const model = standInModel(hang);
    const { child, finished } = startQuestlog(
      ['refine', '--yes', '--model-command', model.command, ...common],
      { home },
    );
    await vi.waitFor(() => expect(model.calls()).toHaveLength(1), 60_000);

    child.kill(signal);
    expect((await finished).code).toBe(1);
    expect([isAlive(model.calls()[0].pid), readFiles(vault)]).toEqual([false, {}]);
  });
});
