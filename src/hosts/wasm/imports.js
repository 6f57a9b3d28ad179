// What the module imports from web/engine, which hands it over as `Module.host`.
addToLibrary({
    host_take: (amount) => Module['host'].take(amount),
    host_take_bytes: (bytes) => Module['host'].takeBytes(bytes),
    host_give: (tag, amount, bytes) => Module['host'].give(tag, amount, bytes),
    host_measure: () => Module['host'].measure(),
    host_paint: (coverage) => Module['host'].paint(coverage),

    // Makes `Module.context` the one that GL calls go to, in place of any before.
    host_adopt_context__deps: ['$GL'],
    host_adopt_context: () => {
        if (GL.currentContext) GL.contexts[GL.currentContext.handle] = null;
        GL.makeContextCurrent(GL.registerContext(Module['context'], { majorVersion: 2 }));
    },
});
