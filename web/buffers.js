/** Returns a copy of a Python buffer, as a typed array. */
export function copyOf(pythonBuffer) {
  const view = pythonBuffer.getBuffer();
  const copy = view.data.slice();
  view.release();
  return copy;
}

/** Calls a method of `this`, with a view in place of each argument that is a Python buffer. */
export function withBuffers(method, ...args) {
  const index = args.findIndex((each) => each?.getBuffer);
  const view = args[index]?.getBuffer();
  if (view) args[index] = view.data;
  this[method](...args);
  view?.release();
}
