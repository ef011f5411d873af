// Loaded before Electron's installer, which prints only "fetch failed" and drops the cause.
const plainFetch = globalThis.fetch;

/**
 * @param {unknown} error
 * @returns {string}
 */
function deepestCause(error) {
  if (error instanceof AggregateError) return deepestCause(error.errors[0]);
  if (!(error instanceof Error)) return String(error);
  return error.cause ? deepestCause(error.cause) : error.message;
}

/** @type {typeof fetch} */
const fetchWithCause = (resource, options) =>
  plainFetch(resource, options).catch((error) => {
    throw new Error(deepestCause(error));
  });

Object.assign(globalThis, { fetch: fetchWithCause });
