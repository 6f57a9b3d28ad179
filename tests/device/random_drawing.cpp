#include "device/random_drawing.hpp"

#include <cmath>

#include "core/random.hpp"
#include "device/cells.hpp"
#include "device/kernels.hpp"

namespace wm {
namespace {

using namespace device_test;

constexpr Size instances{97, 50};
constexpr Size atlas_size{23, 19};
constexpr int gap_pixels = 3;

// Across the widths, tiles are 16, 32 and 64 cells wide.
Size size_for(std::uint32_t seed) {
    const int width = 301 + 2 * static_cast<int>(hash(seed, 0) % 1000);
    return {width, (40'000 / width + 16) | 1};
}

std::size_t stride_of(Size size) { return 4 * static_cast<std::size_t>(size.width + gap_pixels); }

}  // namespace

RandomDrawing::RandomDrawing(Device& device, std::uint32_t seed, Manner manner)
    : device_(device), seed_(seed), manner_(manner), size_(size_for(seed)), memory_(stride_of(size_) * size_.height) {
    const auto random = [=](int x, int y, int which) { return unit_interval(hash(seed, 1 + which, y, x)); };
    const auto per_instance = [&](const Formula& formula) { return field_of(device, {instances, 4}, formula); };
    // Most marks are far off the canvas, so that much of a layer stays empty.
    const auto place = [&](int x, int y, int axis) {
        return random(x, y, 9) < 0.01F ? random(x, y, axis) * (axis == 0 ? size_.width : size_.height) : -999.0F;
    };
    tint_ = field_of(device, {size_, 4, Format::unorm8}, speckle);
    atlas_ = field_of(device, {atlas_size, 1, Format::unorm8}, speckle);
    shapes_ = per_instance([&](int x, int y, int c) { return c < 2 ? place(x, y, c) : 12.0F * random(x, y, 2); });
    ends_ = per_instance([&](int x, int y, int c) { return place(x, y, c % 2) + 40.0F * (random(x, y, c) - 0.5F); });
    // Every other sprite lies on whole cells at its own size, which the cpu device does not filter.
    boxes_ = per_instance(
        [&](int x, int y, int c) { return (c < 2 ? std::floor(place(x, y, c)) : 17.0F) + (x % 2) * random(x, y, c); });
    pieces_ = per_instance([&](int x, int y, int c) { return c < 2 ? (x + y) % 3 : 17; });
    colours_ = per_instance([&](int x, int y, int c) { return 0.5F * random(x, y, 4 + c); });

    const Lifetime lifetime = manner == Manner::plain ? Lifetime::kept : Lifetime::transient;
    light_ = Field(device, {size_, 4, Format::float16, lifetime});
    spare_ = Field(device, light_.spec());
    small_ = Field(device, {{size_.width / 3, size_.height / 2}, 4, Format::float16, lifetime});
    picture_ = Field(device, {size_, 4, Format::float16});
    bytes_ = Field(device, {size_, 4, Format::unorm8});
    total_ = Field(device, {{1, 1}, 4});

    // With some seeds the layers cover different areas, so that even those of one size are resampled.
    const Rect canvas = picture_.area();
    for (Field* layer : {&light_, &spare_, &small_, &picture_}) layer->cover(canvas);
    if (seed % 2 == 1) small_.cover(Rect{0.3F * canvas.width, 2.5F, 0.45F * canvas.width, 0.7F * canvas.height});
    if (seed % 4 == 1) spare_.cover(canvas.grown(3.3F));
}

int RandomDrawing::below(int limit) { return static_cast<int>(hash(seed_, 100, 0, draws_++) % limit); }

Blend RandomDrawing::any_blend() { return std::array{Blend::replace, Blend::add, Blend::over}.at(below(3)); }

std::optional<CellRange> RandomDrawing::any_region(const Field& target) {
    if (below(2) == 0) return std::nullopt;
    const auto [width, height] = target.size();
    const int left = below(width);
    const int top = below(height);
    return CellRange{left, top, left + 1 + below(width - left), top + 1 + below(height - top)};
}

void RandomDrawing::end_pass() {
    if (manner_ == Manner::plain) device_.flush();
}

void RandomDrawing::scatter_into(Field& target, Blend blend) {
    ScatterOptions options{.grid = instances, .blend = blend};
    options.count = static_cast<int>(instances.area()) - below(1000);
    const int mark = below(3);
    if (mark == 0) return device_.scatter(target, DrawDiscs{shapes_, colours_}, options);
    if (mark == 1) return device_.scatter(target, DrawStreaks{ends_, colours_, 2.5F}, options);
    options.atlas = below(3) == 0 ? &tint_ : &atlas_;
    const float2 lean = below(2) == 0 ? float2{} : float2{7.3F, -5.1F};
    device_.scatter(target, DrawSprites{boxes_, pieces_, colours_, lean}, options);
}

void RandomDrawing::draw_into(Field& target, const Field& source) {
    const ShadeOptions options{.blend = any_blend(), .region = any_region(target), .dither = below(2) == 0};
    const int choice = below(9);
    if (choice < 3) {
        if (manner_ == Manner::plain) return device_.shade(target, Tinted{tint_, source, source}, options);
        return device_.shade(target, TintedSparsely{tint_, source, source}, options);
    }
    if (choice == 3) return device_.shade(target, Scaled{source, 0.5F}, options);
    if (choice == 4) return device_.shade(target, TakeCubic{source}, options);
    if (choice == 5) return device_.shade(target, Marbled{source, seed_}, options);
    if (target.size() == source.size()) {
        if (choice == 6) return device_.shade(target, ReadNearby{source, below(7) - 3, below(41) - 20}, options);
        if (choice == 7 && target.spec().format == source.spec().format) return device_.copy(target, source);
    }
    if (target.spec().format == Format::unorm8) return device_.clear(target);
    scatter_into(target, below(2) == 0 ? Blend::add : Blend::over);
}

// Transient layers live for one episode. In a short one they may never be needed whole.
void RandomDrawing::draw_episode(Field& frame) {
    for (Field* layer : {&small_, &spare_, &light_}) {
        device_.clear(*layer, below(6) == 0 ? float4{0.25F, 0.0F, 0.125F, 0.5F} : float4{});
        end_pass();
        scatter_into(*layer, Blend::add);
        end_pass();
    }
    const std::array layers{&light_, &spare_, &small_, &bytes_};
    for (int passes = below(6); passes > 0; --passes) {
        const int target = below(4);
        draw_into(*layers.at(target), *layers.at((target + 1 + below(3)) % 4));
        end_pass();
    }
    // Added, so that no later pass can hide a difference.
    for (const Field* layer : layers) {
        device_.shade(picture_, Scaled{*layer, 0.125F}, {.blend = Blend::add});
        end_pass();
    }
    draw_into(frame, light_);
    device_.flush();
}

void RandomDrawing::draw() {
    draws_ = 0;
    Field& frame = device_.begin_frame({memory_.data(), size_, stride_of(size_)});
    for (Field* kept : {&frame, &picture_, &bytes_}) device_.clear(*kept);
    for (int episode = 0; episode < 6; ++episode) draw_episode(frame);
    device_.reduce(total_, picture_, Reduction::sum);
    device_.end_frame();
}

std::vector<std::uint8_t> RandomDrawing::bytes() const {
    std::vector<std::uint8_t> all = memory_;
    for (const Field* layer : {&picture_, &total_}) {
        std::vector<float> values(layer->spec().value_count());
        layer->read(values);
        const auto* first = reinterpret_cast<const std::uint8_t*>(values.data());
        all.insert(all.end(), first, first + values.size() * sizeof(float));
    }
    return all;
}

}  // namespace wm
