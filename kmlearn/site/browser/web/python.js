// Manages the worker from the page: starts it, queues checks, and terminates it on a timeout.

// Python interrupts an ordinary endless loop itself and reports its line, so it gets extra time.
const GRACE_SECONDS = 2;
const SLOW_CHECK_SECONDS = 4;
const TICK_SECONDS = 0.5;

let workerPromise = null;
let queue = Promise.resolve();

/** Dispatches "progress" during the download, with { receivedBytes, totalBytes } as its detail. */
export const events = new EventTarget();

/** Return a promise of the worker once Python is ready. The first call downloads the runtime. */
export function startWorker() {
  workerPromise ??= createWorker().catch((error) => {
    workerPromise = null;
    throw error;
  });
  return workerPromise;
}

/**
 * Return a promise of the verdict on `source` as exercise `name`. It is rejected if Python cannot
 * be started or `options.signal` is aborted. `options.onSlow` is called after SLOW_CHECK_SECONDS,
 * and again with the lines of a slow call. `options.onPreliminaryVerdict` is called with a failure
 * whose line has not yet been located.
 */
export function checkAnswer(name, source, options = {}) {
  const verdict = queue.then(startWorker).then((worker) => sendRequest(worker, { name, source }, options));
  queue = verdict.catch(() => {});
  return verdict;
}

async function createWorker() {
  // The site may have been rebuilt since this page was loaded, which removes the old directories.
  const response = await fetch(new URL("../progress.json", import.meta.url), { cache: "no-cache" });
  const { editor } = await response.json();
  const worker = new Worker(new URL(`../${editor}worker.js`, import.meta.url), { type: "module" });
  const { promise, resolve, reject } = Promise.withResolvers();
  function handleFailure(message) {
    terminateWorker(worker);
    reject(new Error(message));
  }
  worker.onmessage = ({ data }) => {
    if (data.error) handleFailure(data.error);
    if (data.progress) events.dispatchEvent(new CustomEvent("progress", { detail: data.progress }));
    if (data.ready) resolve(worker);
  };
  worker.onerror = (event) => handleFailure(event.message ?? "The worker could not be fetched.");
  return promise;
}

function terminateWorker(worker) {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
}

function sendRequest(worker, request, { signal, onSlow, onPreliminaryVerdict }) {
  signal?.throwIfAborted();
  const { promise, resolve, reject } = Promise.withResolvers();
  let settings, slowCall, preliminaryVerdict;
  let [totalSeconds, silentSeconds] = [0, 0];

  function restartWorker() {
    terminateWorker(worker);
    workerPromise = null;
    startWorker().catch(() => {}); // The next check tries again, and reports the error.
  }

  /** End the check with `verdict`, unless only the search for the faulty line was cut short. */
  function abandonCheck(verdict) {
    restartWorker();
    if (verdict) resolve(preliminaryVerdict ?? verdict);
    else reject(new Error("The worker stopped before the check began."));
  }

  // Counting ticks, unlike reading a clock, excludes any time for which the device was asleep.
  const timer = setInterval(() => {
    totalSeconds += TICK_SECONDS;
    silentSeconds += TICK_SECONDS;
    if (totalSeconds === SLOW_CHECK_SECONDS) onSlow?.(slowCall);
    if (signal?.aborted && totalSeconds >= SLOW_CHECK_SECONDS) {
      restartWorker(); // A quicker check is left to finish, since a restart takes seconds.
      reject(signal.reason);
    } else if (silentSeconds > settings?.callTimeoutSeconds + GRACE_SECONDS) {
      abandonCheck(settings.callTimeoutVerdict);
    } else if (totalSeconds > settings?.totalTimeoutSeconds) {
      abandonCheck(settings.totalTimeoutVerdict);
    }
  }, 1000 * TICK_SECONDS);

  worker.onmessage = ({ data }) => {
    silentSeconds = 0;
    settings ??= data.started;
    if (data.slowCall) onSlow?.((slowCall = data.slowCall));
    if (data.verdict) resolve(data.verdict);
    if (data.preliminaryVerdict) onPreliminaryVerdict?.((preliminaryVerdict = data.preliminaryVerdict));
  };
  worker.onerror = (event) => {
    event.preventDefault();
    abandonCheck(settings?.crashVerdict);
  };
  worker.postMessage(request);
  return promise.finally(() => clearInterval(timer));
}
