// Usage: node verify.js FILE. Exit status: 0 valid, 1 invalid, 2 no file to read.
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { Fault } from "./src/fault.js";
import { MAX_FILE_BYTES, verifyTranscript } from "./src/transcript.js";

async function main(paths) {
  if (paths.length !== 1) {
    console.error("Usage: node verify.js FILE");
    return 2;
  }
  try {
    // `end` is inclusive: one byte beyond the limit is enough to refuse the file.
    const file = await buffer(createReadStream(paths[0], { end: MAX_FILE_BYTES }));
    console.log(JSON.stringify(verifyTranscript(file)));
    return 0;
  } catch (error) {
    if (error instanceof Fault) {
      console.log(JSON.stringify({ fault: error.message, height: error.height, seat: error.seat }));
      return 1;
    }
    if (!error.syscall) throw error;
    console.error(`Cannot read the file: ${error.message}`);
    return 2;
  }
}

process.exitCode = await main(process.argv.slice(2));
