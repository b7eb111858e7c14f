/** The longest run of items that is in ascending order, with any others between them left out. */
export function longestRun<Item>(
  items: readonly Item[],
  compare: (a: Item, b: Item) => number,
): readonly Item[] {
  if (items.every((item, i) => i === 0 || compare(items[i - 1]!, item) < 0)) return items;

  // Patience sorting: `ends[n]` is the index of the lowest item that ends a run of n + 1.
  const ends: number[] = [];
  const previous = items.map((item, index) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(items[ends[middle]!]!, item) < 0) low = middle + 1;
      else high = middle;
    }
    ends[low] = index;
    return ends[low - 1];
  });
  const run: Item[] = [];
  for (let at = ends.at(-1); at !== undefined; at = previous[at]) run.push(items[at]!);
  return run.reverse();
}
