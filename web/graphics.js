// The WebGL2 context, which the renderer and ImGui share.

import { withBuffers } from "./buffers.js";

const OPTIONS = { alpha: false, antialias: false, depth: true, powerPreference: "high-performance" };

/** Returns null if the browser has no WebGL2. */
export function openGraphics(canvas) {
  const gl = canvas.getContext("webgl2", OPTIONS);
  if (!gl) return null;
  // ImGui reads this state in every frame, only to restore it, and each read would wait for the GPU to
  // finish. The renderer sets all of it before use, so any valid answer will do.
  const answers = new Map([
    [gl.VIEWPORT, Int32Array.of(0, 0, 1, 1)],
    [gl.SCISSOR_BOX, Int32Array.of(0, 0, 1, 1)],
    [gl.BLEND_EQUATION_RGB, gl.FUNC_ADD],
    [gl.BLEND_EQUATION_ALPHA, gl.FUNC_ADD],
    ...[gl.BLEND_SRC_RGB, gl.BLEND_SRC_ALPHA, gl.BLEND_DST_RGB, gl.BLEND_DST_ALPHA].map((name) => [name, gl.ONE]),
  ]);
  const ask = gl.getParameter.bind(gl);
  return Object.assign(gl, { withBuffers, getParameter: (name) => answers.get(name) ?? ask(name) });
}

/** ImGui draws through Emscripten's OpenGL, and the renderer through the module `overtick_page`. */
export function shareGraphics(gl, python) {
  const { GL } = python._module;
  GL.makeContextCurrent(GL.registerContext(gl, { majorVersion: 2, minorVersion: 0 }));
  // A call from Python costs more than the work, and a Python object as an argument more still. So what a
  // frame does dozens of times takes one call, with plain numbers.
  gl.upload = (buffer, address, length, usage) => {
    const data = python._module.HEAPU8.subarray(address, address + length);
    gl.bindBuffer(gl.COPY_WRITE_BUFFER, buffer); // It takes either kind, and is no part of a vertex array.
    if (usage) gl.bufferData(gl.COPY_WRITE_BUFFER, data, usage);
    else gl.bufferSubData(gl.COPY_WRITE_BUFFER, 0, data);
  };
  gl.render = (program, vertexArray, mode, first, count, instances, indexBytes) => {
    const indexType = indexBytes === 2 ? gl.UNSIGNED_SHORT : gl.UNSIGNED_INT;
    gl.useProgram(program);
    gl.bindVertexArray(vertexArray);
    if (indexBytes) gl.drawElementsInstanced(mode, count, indexType, first * indexBytes, instances);
    else gl.drawArraysInstanced(mode, first, count, instances);
  };
  python.registerJsModule("overtick_page", { gl });
}
