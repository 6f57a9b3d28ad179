#include "measuring.hpp"

#include <malloc.h>
#include <sys/resource.h>

#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>
#include <numeric>

#include "device/cpu/cpu_device.hpp"
#include "platform/pango_typesetter.hpp"

namespace {

std::atomic<std::size_t> allocation_count = 0;

}  // namespace

// Not inlined, or the compiler takes free() after new for a mistake.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
    ++allocation_count;
    if (void* memory = std::malloc(bytes)) return memory;
    throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { operator delete(memory); }

namespace wm::bench {

std::size_t allocations() { return allocation_count; }

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

double mean(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double frame_copy_milliseconds() {
    constexpr std::size_t count = 24;  // too many for any cache
    std::vector<std::vector<std::uint8_t>> buffers(count, std::vector<std::uint8_t>(full_hd.area() * 4, 1));
    std::vector<double> times;
    for (std::size_t copy = 0; copy < 10 * count; ++copy) {
        const auto& from = buffers[(2 * copy) % count];
        auto& to = buffers[(2 * copy + 1) % count];
        times.push_back(timed([&] { std::memcpy(to.data(), from.data(), from.size()); }));
    }
    return median(times);
}

long peak_megabytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

std::size_t heap_bytes() {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

Playing::Playing(const Scene& scene, int threads, Device* drawing, PlayerOptions options)
    : fps_(scene.fps), cpu_(make_cpu_device(threads)), typesetter_(make_pango_typesetter()) {
    auto opened =
        ScenePlayer::open(scene, {drawing != nullptr ? *drawing : *cpu_, *cpu_, *typesetter_}, std::move(options));
    if (!opened) fail_check(opened.error().message.c_str());
    stage_ = std::move(*opened);
}

void Playing::play(int frame, Picture& picture) {
    seek(frame);
    stage_->draw(picture.pixels());
}

}  // namespace wm::bench
