// One process for all tests, so that the fixed points are found only once.
import "./encoding.js";
import "./proofs.js";
import "./rules.js";
import "./log.js";
import "./forks.js";
import "./version-2.js";
import "./transcripts.js";
