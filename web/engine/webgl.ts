// The OpenGL ES calls that the gl device makes, on WebGL2. Only the forms that it uses are here.
import type { Memory } from './memory';

type Call = (...given: number[]) => unknown;

// Calls that WebGL has under the same name, each with the places of the arguments that name objects.
const alike: Record<string, number[]> = {
    ActiveTexture: [],
    AttachShader: [0, 1],
    BindBuffer: [1],
    BindFramebuffer: [1],
    BindTexture: [1],
    BlendFunc: [],
    BlitFramebuffer: [],
    CheckFramebufferStatus: [],
    CompileShader: [0],
    Disable: [],
    DrawArrays: [],
    DrawArraysInstanced: [],
    Enable: [],
    EnableVertexAttribArray: [],
    Flush: [],
    FramebufferTexture2D: [3],
    GetError: [],
    LinkProgram: [0],
    PixelStorei: [],
    Scissor: [],
    TexParameteri: [],
    TexStorage2D: [],
    Uniform1i: [0],
    Uniform2f: [0],
    Uniform2i: [0],
    UseProgram: [0],
    VertexAttribDivisor: [],
    VertexAttribIPointer: [],
    Viewport: [],
};

export class WebGl {
    /** Whatever was made on the one before must have been deleted. */
    context!: WebGL2RenderingContext;
    readonly imports: Record<string, Call> = {};

    // By their names in the module. 0 is none.
    readonly #objects: (object | null | undefined)[] = [null];

    constructor(memory: Memory) {
        const calls = this.imports;
        const objects = this.#objects;
        const call = (name: string, ...given: unknown[]): never =>
            (this.context as unknown as Record<string, (...given: unknown[]) => never>)[name](...given);
        const nameFor = (object: object | null): number => {
            const free = objects.indexOf(undefined);
            const name = free < 0 ? objects.length : free;
            objects[name] = object;
            return name;
        };
        // Floats or bytes, as `type` says, and the index of the first.
        const values = (type: number, at: number): [ArrayBufferView, number] =>
            type === this.context.FLOAT ? [memory.floats, at >>> 2] : [memory.bytes, at >>> 0];

        for (const [name, places] of Object.entries(alike)) {
            const method = name[0].toLowerCase() + name.slice(1);
            calls[`gl${name}`] = (...given: unknown[]) => {
                for (const place of places) given[place] = objects[given[place] as number];
                return call(method, ...given);
            };
        }
        for (const kind of ['Buffer', 'Framebuffer', 'Texture', 'Program', 'Shader', 'Sync']) {
            const create = (calls[`glCreate${kind}`] = (...given) => nameFor(call(`create${kind}`, ...given)));
            const remove = (calls[`glDelete${kind}`] = (name) => {
                call(`delete${kind}`, objects[name]);
                if (name) objects[name] = undefined;
            });
            calls[`glGen${kind}s`] = (_one, at) => (memory.words[at >>> 2] = create());
            calls[`glDelete${kind}s`] = (_one, at) => remove(memory.words[at >>> 2]);
            calls[`glGet${kind}iv`] = (name, which, at) =>
                (memory.words[at >>> 2] = call(`get${kind}Parameter`, objects[name], which));
            calls[`glGet${kind}InfoLog`] = (name, room, lengthAt, at) =>
                (memory.words[lengthAt >>> 2] = memory.write(call(`get${kind}InfoLog`, objects[name]) ?? '', at, room));
        }
        Object.assign(calls, {
            // With no address, the buffer is only given its size.
            glBufferData: (target, size, at, usage) =>
                call('bufferData', target, at ? memory.bytes.subarray(at, at + size) : size, usage),
            glClearBufferfv: (buffer, index, at) => call('clearBufferfv', buffer, index, memory.floats, at >>> 2),
            glClientWaitSync: (sync) => call('clientWaitSync', objects[sync], 0, 0),
            glDrawBuffers: (count, at) => call('drawBuffers', memory.words.subarray(at >>> 2, (at >>> 2) + count)),
            glFenceSync: (condition) => nameFor(call('fenceSync', condition, 0)),
            glGetBufferSubData: (target, from, size, at) =>
                call('getBufferSubData', target, from, memory.bytes, at >>> 0, size),
            glGetIntegerv: (which, at) => {
                const found: number | Int32Array | null = call('getParameter', which);
                memory.words.set(typeof found === 'number' ? [found] : (found ?? []), at >>> 2);
            },
            glGetUniformLocation: (program, at) =>
                nameFor(call('getUniformLocation', objects[program], memory.text(at))),
            // With no address, into the pack buffer.
            glReadPixels: (...given) => {
                const at = given.pop()!;
                call('readPixels', ...given, ...(at ? values(given[5], at) : [0]));
            },
            glShaderSource: (shader, _one, at) =>
                call('shaderSource', objects[shader], memory.text(memory.words[at >>> 2])),
            glTexSubImage2D: (...given) => call('texSubImage2D', ...given.slice(0, 8), ...values(given[7], given[8])),
            glUniform4fv: (place, count, at) => call('uniform4fv', objects[place], memory.floats, at >>> 2, 4 * count),
            glUniform4uiv: (place, count, at) =>
                count && call('uniform4uiv', objects[place], memory.words, at >>> 2, 4 * count),
        } satisfies Record<string, Call>);
    }
}
