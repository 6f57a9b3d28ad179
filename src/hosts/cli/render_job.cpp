#include "hosts/cli/render_job.hpp"

#include "core/limits.hpp"
#include "core/reading.hpp"

namespace wm {
namespace {

constexpr double full_turn = 360.0;

}  // namespace

std::vector<Flag> content_flags() {
    return {{"quality", "NAME", "draft, normal, high or best [normal]"},
            {"motion-blur", "DEGREES", "The shutter's angle, up to 360; film has 180 [0]"},
            {"at", "S", "One frame, at that time [x.png: the poster]"},
            {"frames", "A:B", "Frames A to B-1, under their own numbers [all]"}};
}

Result<RenderJob> read_render_job(const Call& call) {
    if (!call.has("output")) return bad_input("render: no output is named; add -o out.mp4 or -o out.png");
    for (const char* other : {"frames", "shard"}) {
        if (call.has("at") && call.has(other))
            return bad_input(formatted("--at and --{} do not go together; use one", std::string(other)));
    }

    RenderJob job{
        .output = call.value("output"), .readings = call.value("readings"), .progress_lines = call.has("progress")};
    Status read;
    const auto given = [&](std::string_view flag) { return read && call.has(flag); };
    if (given("at")) read = store(read_number("--at", call.value("at"), {0.0, limits::seconds}, "s"), job.at);
    if (given("frames")) read = store(read_frames(call.value("frames")), job.frames);
    if (given("shard")) read = store(read_shard(call.value("shard")), job.shard);
    if (given("quality")) read = store(read_choice("--quality", call.value("quality"), quality_names), job.quality);
    if (given("motion-blur")) {
        read = store(read_number("--motion-blur", call.value("motion-blur"), {0.0, full_turn}, "degrees"), job.shutter);
        job.shutter /= full_turn;
    }
    if (!read) return read.error();
    return job;
}

}  // namespace wm
