// Many vectors repeat the same entries. The two costly steps of the arithmetic are pure, so the tests remember their
// results by all of their inputs. Every check above them still runs for every case.
import { hex } from "../src/lists.js";
import { VERSIONS } from "../src/versions.js";

function remember(group, method, keyOf) {
  const compute = group[method].bind(group);
  const results = new Map();
  group[method] = (input) => {
    const key = keyOf(input);
    if (!results.has(key)) results.set(key, compute(input));
    return results.get(key);
  };
}

for (const { group } of VERSIONS) {
  const spell = ([factor, point]) => `${factor.toString(16)} ${hex(group.pack([point]))}`;
  remember(group, "pointOrNull", hex);
  remember(group, "combine", (terms) => terms.map(spell).join());
}
