// The second worker, which does the jobs of thinking.py one after the other.
import { callWith, startPython } from "./python.js";

const started = startPython().then((python) => ({ python, doJob: python.pyimport("skatnet.tab.thinking").do_job }));

addEventListener("message", async (/** @type {MessageEvent<{number: number, job: Uint8Array}>} */ { data }) => {
  try {
    const { python, doJob } = await started;
    const answer = callWith(python, doJob, data.job);
    postMessage({ number: data.number, answer: answer.toJs() });
    answer.destroy();
  } catch (error) {
    reportError(error);
  }
});
