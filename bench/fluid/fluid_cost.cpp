// What a step of the fluid costs on one thread, and its two main parts, while a hand stirs it.
#include <cstdio>

#include "device/cpu/cpu_device.hpp"
#include "effects/toolkit/fluid/fluid.hpp"
#include "measuring.hpp"

namespace wm::bench {
namespace {

constexpr int steps = 60;

void report(Size size, double copy) {
    const std::unique_ptr<Device> device = make_cpu_device(1);
    ScratchPool pool;
    const Workspace work{*device, pool};
    PartOwner owner;
    Fluid fluid(&owner);
    fluid.fit(work, {size, {0.0F, 0.0F, size.aspect(), 1.0F}});
    const auto cost_of = [&](const auto& pass) {
        std::vector<double> times(steps);
        for (int step = 0; step < steps; ++step) {
            times[step] = timed([&] {
                pass(static_cast<float>(step));
                device->flush();
            });
            pool.release();
        }
        return median(times);
    };
    const double whole = cost_of([&](float step) {
        const auto hand = [](float at) {
            return Vec2{0.8F + 0.5F * std::cos(0.1F * at), 0.5F + 0.3F * std::sin(0.17F * at)};
        };
        const Vec2 from = hand(step);
        const Vec2 to = hand(step + 1.0F);
        fluid.step(work, {.confinement = 3.0F, .stroke = {from.x, from.y, to.x, to.y}, .hand_radius = 0.06F});
    });
    const double carrying =
        cost_of([&](float /*step*/) { advect(work, fluid.u.next(), fluid.u, fluid.u, fluid.v, tick_seconds); });
    const double projecting = cost_of([&](float /*step*/) { fluid.project(work); });
    std::printf(
        "%4d x %3d x %d  %6.2f ms %5.1f copies, %5.1f million cells a second; one advection %.2f ms, the projection "
        "%.2f\n",
        size.width, size.height, fluid_slices, whole, whole / copy,
        1e-3 * static_cast<double>(size.area()) * fluid_slices / whole, carrying, projecting);
}

}  // namespace
}  // namespace wm::bench

int main() {
    const double copy = wm::bench::frame_copy_milliseconds();
    std::printf("A frame copy is %.2f ms\n", copy);
    for (const wm::Size size : {wm::Size{128, 80}, wm::Size{256, 160}, wm::Size{512, 320}})
        wm::bench::report(size, copy);
}
