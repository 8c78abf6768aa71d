// 04, 13: the names of the house rules, and the figures that two of them have.

export const BOCK_CAUSES = [
  "bock_after_sixty",
  "bock_after_kontra",
  "bock_after_re",
  "bock_after_grand_hand",
  "bock_after_schnapszahl",
  "bock_after_hundred",
  "bock_after_72",
  "bock_after_96",
];

const PLAIN = ["bock", "kontra", "kontra_bidders", "ramsch", "ramsch_round", "schieberamsch", "skat_to_loser", "spitze"];
const WITH_FIGURE = /^(bierlachs|ramsch_cap)=[1-9][0-9]{0,3}$/;

/** @type {(feature: string) => boolean} */
export const isHouseRule = (feature) => PLAIN.includes(feature) || BOCK_CAUSES.includes(feature) || WITH_FIGURE.test(feature);

/**
 * Both figures are limits, so a table without the rule has Infinity.
 * @type {(features: string[], name: "bierlachs" | "ramsch_cap") => number}
 */
export function limitOf(features, name) {
  const figures = features.filter((feature) => feature.startsWith(`${name}=`)).map((feature) => Number(feature.split("=")[1]));
  return figures.length > 0 ? Math.max(...figures) : Infinity;
}
