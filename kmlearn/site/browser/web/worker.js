// Runs the grader in Pyodide, off the page's thread. Each message that it posts has one key.

import { ARCHIVE_PATHS, BRIDGE_MODULE, DOWNLOAD_BYTES, RUNTIME_PATH } from "./release.js";

const RUNTIME_URL = new URL(RUNTIME_PATH, import.meta.url);
const HEARTBEAT_INTERVAL_MS = 100;

// Pyodide fetches most of its files itself, so only a wrapper of `fetch` can count their bytes.
const originalFetch = fetch;
let receivedBytes = 0;
globalThis.fetch = async (url, options) => {
  const response = await originalFetch(url, options);
  if (!response.ok) throw new Error(`${url} is missing (${response.status})`);
  const byteCounter = new TransformStream({
    transform(chunk, stream) {
      receivedBytes += chunk.length;
      postMessage({ progress: { receivedBytes, totalBytes: DOWNLOAD_BYTES } });
      stream.enqueue(chunk);
    },
  });
  // WebAssembly requires its media type, which a web server may not know.
  const headers = String(url).endsWith(".wasm") ? { "Content-Type": "application/wasm" } : {};
  return new Response(response.body.pipeThrough(byteCounter), { headers });
};

async function loadRuntime() {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(new URL(name, RUNTIME_URL))),
  );
  return loadPyodide({ indexURL: RUNTIME_URL.href, createPyodideModule });
}

async function loadBridge() {
  const fetchArchive = async (path) => (await fetch(new URL(path, import.meta.url))).arrayBuffer();
  const [pyodide, ...archives] = await Promise.all([loadRuntime(), ...ARCHIVE_PATHS.map(fetchArchive)]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.setStdin({ stdin: () => null });
  const bridge = pyodide.pyimport(BRIDGE_MODULE);
  bridge.initialize();
  return bridge;
}

let lastHeartbeatTime = 0;

function postHeartbeat() {
  if (performance.now() - lastHeartbeatTime < HEARTBEAT_INTERVAL_MS) return;
  lastHeartbeatTime = performance.now();
  postMessage({ heartbeat: true });
}

addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  postMessage({ error: String(event.reason) });
});

loadBridge().then((bridge) => {
  const postJson = (json) => postMessage(JSON.parse(json));
  onmessage = ({ data: { name, source } }) => bridge.check_answer(name, source, postJson, postHeartbeat);
  postMessage({ ready: true });
});
