// One process for all tests, so that each result of the arithmetic is found only once.
import "./remember.js";
import "./arithmetic.js";
import "./encoding.js";
import "./proofs.js";
import "./rules.js";
import "./house-rules.js";
import "./log.js";
import "./forks.js";
import "./version-2.js";
import "./transcripts.js";
