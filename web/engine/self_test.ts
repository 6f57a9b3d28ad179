// Draws four pixels the way that the kernels do, to find a driver that would draw them wrongly and report no error.

// Each instance covers one pixel of a row of four.
const vertexShader = `#version 300 es
layout(location = 0) in int vertex;
layout(location = 1) in int instance;
out float number;
void main() {
    number = float(instance);
    gl_Position = vec4(float(instance + (vertex & 1)) / 2.0 - 1.0, float(vertex & 2) - 1.0, 0.0, 1.0);
}`;

// Many Adreno drivers keep a struct's members in 16 bits, whatever precision is asked for, and every kernel has structs.
// Neither 4096.25 nor 2 to the 20th survives that.
const fragmentShader = `#version 300 es
precision highp float;
precision highp int;
struct Members { float real; uint bits; };
in float number;
out vec4 result;
void main() {
    Members kept;
    kept.real = 4096.25 + floor(gl_FragCoord.x);
    kept.bits = 1u << (20 + int(gl_FragCoord.x));
    result = vec4(number, fract(kept.real), float(kept.bits >> 20), 1.0);
}`;

// It is drawn twice, and added up in a float target.
const expected = [0, 1, 2, 3].flatMap((pixel) => [pixel, 0.25, 2 ** pixel, 1].map((value) => 2 * value));

/** For a new context. It leaves nothing behind that the gl device does not set for itself. */
export function drawsCorrectly(gl: WebGL2RenderingContext): boolean {
    const [program, numbers, texture] = [gl.createProgram(), gl.createBuffer(), gl.createTexture()];
    const framebuffer = gl.createFramebuffer();
    for (const [stage, source] of [
        [gl.VERTEX_SHADER, vertexShader],
        [gl.FRAGMENT_SHADER, fragmentShader],
    ] as const) {
        const shader = gl.createShader(stage);
        if (!shader) return false; // the context is lost already
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.deleteShader(shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);

    gl.bindBuffer(gl.ARRAY_BUFFER, numbers);
    gl.bufferData(gl.ARRAY_BUFFER, Int32Array.of(0, 1, 2, 3), gl.STATIC_DRAW);
    for (const attribute of [0, 1]) {
        gl.enableVertexAttribArray(attribute);
        gl.vertexAttribIPointer(attribute, 1, gl.INT, 0, 0);
        gl.vertexAttribDivisor(attribute, attribute);
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, 4, 1);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    gl.viewport(0, 0, 4, 1);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE);
    for (let pass = 0; pass < 2; pass++) gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, 4);
    const drawn = new Float32Array(expected.length);
    gl.readPixels(0, 0, 4, 1, gl.RGBA, gl.FLOAT, drawn);

    gl.useProgram(null);
    gl.deleteProgram(program);
    gl.deleteBuffer(numbers);
    gl.deleteFramebuffer(framebuffer);
    gl.deleteTexture(texture);
    return expected.every((value, at) => Math.abs(drawn[at] - value) < 0.01);
}
