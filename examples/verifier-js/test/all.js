// One process for all tests, so that they share what has been checked.
import "./arithmetic.js";
import "./encoding.js";
import "./proofs.js";
import "./rules.js";
import "./house-rules.js";
import "./money.js";
import "./circles.js";
import "./circle-rules.js";
import "./log.js";
import "./decisions.js";
import "./agreements.js";
import "./edition-1.js";
import "./transcripts.js";
import "./takeovers.js";
