// Decides which items share the nodes of a `BoxTree`.

/** Below this depth items are split by number, since a few far ones could otherwise make the tree a chain. */
const MAX_SPATIAL_DEPTH = 24;

/** Each lane's child, and each node's lane, for items with these centres. A spare lane has 0, and keeps an empty box. */
export function arrange(centers: Float64Array): { lanes: number[]; laneOfNode: number[] } {
  const items = new Int32Array(centers.length / 3).map((_, item) => item);
  const lanes: number[] = [];
  const laneOfNode: number[] = [];

  function addNode(parentLane: number, first: number, end: number, depth: number): number {
    const node = laneOfNode.push(parentLane) - 1;
    lanes.push(0, 0, 0, 0);
    const cuts = end > first ? [first, end] : [];
    while (cuts.length <= Math.min(4, end - first) && cuts.length > 0) {
      let largest = 1;
      for (let run = 2; run < cuts.length; run++) {
        if (cuts[run] - cuts[run - 1] > cuts[largest] - cuts[largest - 1]) largest = run;
      }
      const from = cuts[largest - 1];
      const to = cuts[largest];
      const cut = end - first > 4 && depth < MAX_SPATIAL_DEPTH ? partition(items, from, to, centers) : from;
      cuts.splice(largest, 0, cut > from && cut < to ? cut : (from + to) >> 1);
    }
    for (let run = 1; run < cuts.length; run++) {
      const lane = 4 * node + run - 1;
      const from = cuts[run - 1];
      lanes[lane] = cuts[run] - from === 1 ? ~items[from] : addNode(lane, from, cuts[run], depth + 1);
    }
    return node;
  }

  addNode(0, 0, items.length, 0);
  return { lanes, laneOfNode };
}

/**
 * Splits a run of items at the middle of the axis on which their centres spread most, and gives the place of the split.
 */
function partition(items: Int32Array, from: number, to: number, centers: Float64Array): number {
  let axis = 0;
  let spread = -1;
  let middle = 0;
  for (let each = 0; each < 3; each++) {
    let least = Infinity;
    let most = -Infinity;
    for (let at = from; at < to; at++) {
      // An item that is not placed has NaN, which no comparison picks.
      const center = centers[3 * items[at] + each];
      if (center < least) least = center;
      if (center > most) most = center;
    }
    if (!(most - least > spread)) continue;
    axis = each;
    spread = most - least;
    middle = (least + most) / 2;
  }
  let cut = from;
  for (let at = from; at < to; at++) {
    const item = items[at];
    if (!(centers[3 * item + axis] <= middle)) continue;
    items[at] = items[cut];
    items[cut++] = item;
  }
  return cut;
}
