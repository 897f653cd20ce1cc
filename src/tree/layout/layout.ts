import type { QuestTree } from '../../core/analysis/detours/tree';
import type { TurnId } from '../../core/session/session';
import { type Edge, edgesOf } from './edges';
import { type Frame, frameFor, type Size } from './frame';
import { heightOf, NODE_SIZE, placeRows, type Row, type Spacing, withFullerLabels } from './rows';
import { type Fold, foldIntoSteps } from './steps';
import type { Measure } from './text-fit';
import { weigh, WEIGHT } from './weights';

/** All that decides how much of a tree shows, and how closely. */
export interface Arrangement extends Fold, Spacing {}

/** The picture as numbers. Nothing in this folder touches the DOM. */
export interface Layout {
  readonly frame: Frame;
  readonly height: number;
  readonly rows: readonly Row[];
  readonly edges: readonly Edge[];
  /** A turn's own row, or that of the capsule which hides it. */
  readonly rowOf: ReadonlyMap<TurnId, Row>;
}

export function layOut(tree: QuestTree, arrangement: Arrangement, width: number, measure: Measure): Layout {
  const frame = frameFor(width);
  const placed = placeRows(foldIntoSteps(tree, arrangement), frame, arrangement, measure);
  const rows = withFullerLabels(placed, frame, measure);
  const rowOf = new Map(rows.flatMap((row) => row.step.nodes.map(({ turn }) => [turn.id, row] as const)));
  return { frame, height: heightOf(rows), rows, edges: edgesOf(rows, rowOf, frame), rowOf };
}

const WIDEST_GAP = 26;

/** In screens. Up to this height, the first screen still shows most of the detours. */
const TALLEST_OUTLINE = 1.7;

/** A spacing is taken if it has room for every turn as heavy as `needs`, and is then filled down to `admits`. */
interface Density extends Spacing {
  readonly needs: number;
  readonly admits: number;
}

const ROOMY: Density = { gap: 14, lines: 2, needs: WEIGHT.request, admits: WEIGHT.narration };
const CLOSE: Density = { gap: 5, lines: 2, needs: WEIGHT.request, admits: WEIGHT.request };
const TIGHT: Density = { gap: 4, lines: 1, needs: WEIGHT.always, admits: WEIGHT.request };

/**
 * Shows as much as one screen holds. Detours never fold, so a session with too many of them
 * runs on below the screen; if by much, it may as well show every request.
 */
export function arrangeToFit(tree: QuestTree, screen: Size, measure: Measure): Arrangement {
  const frame = frameFor(screen.width);
  function fits(arrangement: Arrangement, screens = 1): boolean {
    const height = screens * screen.height;
    const steps = foldIntoSteps(tree, arrangement);
    if (steps.length * (NODE_SIZE + arrangement.gap) > height) return false;
    return heightOf(placeRows(steps, frame, arrangement, measure)) <= height;
  }

  const density = [ROOMY, CLOSE, TIGHT].find((candidate) => fits(sparsest(candidate)));
  if (!density) {
    const outline = { ...sparsest(TIGHT), lightestShown: WEIGHT.outcome };
    return fits(outline, TALLEST_OUTLINE) ? outline : sparsest(CLOSE);
  }

  const sparse = sparsest(density);
  const weights = new Set(
    weigh(tree.nodes).filter((weight) => weight >= density.admits && weight < density.needs),
  );
  const fuller = [...weights].sort((a, b) => b - a).map((lightestShown) => ({ ...sparse, lightestShown }));
  const full = searchLast(fuller, fits) ?? sparse;
  const looser = Array.from({ length: WIDEST_GAP - full.gap }, (_, step) => ({
    ...full,
    gap: full.gap + step + 1,
  }));
  return searchLast(looser, fits) ?? full;
}

const sparsest = ({ gap, lines, needs }: Density): Arrangement => ({
  gap,
  lines,
  lightestShown: needs,
  pinned: new Set(),
  opened: new Set(),
});

/** A binary search: what holds for one item is taken to hold for all before it. */
function searchLast<Item>(items: readonly Item[], holds: (item: Item) => boolean): Item | undefined {
  const middle = Math.floor(items.length / 2);
  const item = items[middle];
  if (item === undefined) return undefined;
  return holds(item)
    ? (searchLast(items.slice(middle + 1), holds) ?? item)
    : searchLast(items.slice(0, middle), holds);
}
