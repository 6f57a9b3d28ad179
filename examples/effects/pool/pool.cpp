// The state, and the order of the passes.
#include "core/random.hpp"
#include "effects/pool/kernels.hpp"
#include "effects/pool/params.hpp"
#include "effects/toolkit/hand.hpp"
#include "effects/toolkit/layers.hpp"
#include "effects/toolkit/meter.hpp"
#include "effects/toolkit/notices.hpp"
#include "effects/toolkit/overlay.hpp"

namespace wm::pool {
namespace {

constexpr float grid_cells = 60000.0F;
constexpr float most_courant = 0.65F;
constexpr float ring_size = 0.06F;  // heights
constexpr float sink_time = 0.7F;   // seconds
constexpr float rise_time = 1.3F;
constexpr float most_rays = 230000.0F;
constexpr float ray_radius = 2.5F;  // cells of the floor's light
// The sum of a disc's weights.
constexpr float ray_area = std::numbers::pi_v<float> * ray_radius * ray_radius / 4.0F;

enum Stream : std::uint8_t { swell_stream, rain_stream };

// Half the frame's size each way, up to so many cells.
Size layer_for(const Frame& frame, float most_cells) {
    return grid_of(std::min(0.25F * static_cast<float>(frame.size().area()), most_cells), frame.canvas);
}

class Pool final : public Effect {
  public:
    explicit Pool(Context& context) : context_(context), device_(context.device) {}

    CommonParams& params() override { return params_; }

    Status lay_out() override {
        auto shapes = context_.set_passages(params_);
        if (!shapes) return shapes.error();
        shapes_ = std::move(*shapes);
        return {};
    }

    void start() override {
        now_ = {.fronts = context_.loops ? wholly_there : Vec2{}};
        water_ = Field(device_, {grid(), 2});
    }

    void adapt() override {
        resize(water_, grid());
        now_.cued = std::min(now_.cued, passage_count() - 1);
        now_.shown = std::min(now_.shown, passage_count() - 1);
    }

    State state() override { return {now_, {&water_}}; }

    int passage_count() const override { return static_cast<int>(shapes_.size()); }
    std::optional<int> passage() const override { return now_.cued; }

    void cue(int passage, TickIndex /*now*/) override {
        now_.cued = passage;
        now_.age = 0.0F;
    }

    std::optional<int> wanted_passage() const override {
        if (now_.age < 5.0 + reading_time(*shapes_[now_.cued])) return {};
        return (now_.cued + 1) % passage_count();
    }

    void tick(const Tick& tick) override {
        change_passage();
        stir(tick);
        const float cells = params_.wave_speed * tick_seconds * water_.size().extent().y;
        const float steps = std::ceil(cells / most_courant);
        const float keep = std::exp2(-tick_seconds / params_.half_life / steps);
        for (int step = 0; step < static_cast<int>(steps); ++step) {
            update(WaveStep{.height = water_, .water = water_, .courant = cells / steps, .keep = keep});
        }
    }

    void paint_backdrop(Field& backdrop) override {
        device_.shade(backdrop,
                      DeepEnd{premultiplied(mix(params_.backdrop, params_.accent, 0.18F)),
                              premultiplied(mix(params_.backdrop, shade(), 0.3F))},
                      {.dither = true});
    }

    void draw(Frame& frame) override {
        const ShapePtr& shape = shapes_[now_.shown];
        if (std::exchange(drawn_, shape) != shape || text_.size() != frame.size()) {
            fill_with_text(text_, device_, *shape, frame.canvas, frame.size());
        }
        frame.words = {&shape, 1};

        // Small layers first, and then the full-size passes together.
        const float4 sweep = sweep_over(*shape);
        const Vec2 em = Vec2{shape->em, shape->em} / frame.canvas;
        const Vec2 bend = em * (0.013F * params_.wobble);
        find_slope(frame);
        cast_rays(frame, sweep, bend, em * Vec2{0.08F, 0.13F});
        lay_floor(frame);
        const bool is_exact = is_overlay(frame, context_) || is_branded(frame, context_, params_.ink, rgb(0xFFFAF0));
        frame.lay(Letters{.slope = slope_,
                          .text = text_,
                          .canvas = frame.canvas,
                          .sweep = sweep,
                          .fronts = fronts(),
                          .bend = bend,
                          .ink = premultiplied(params_.ink),
                          .water = premultiplied(params_.accent),
                          .shading = is_exact ? 0.0F : 0.4F},
                  shape->ink.grown(shape->em));

        show_hint(frame, context_, params_, {"Move to make waves", "Touch the water"}, params_.ink);
        if (params_.hud) show_figures(frame, figures_.clear().add("PEAK ").add(peak(), 2).text(), params_.ink);
    }

    void read(Value& readings, std::optional<Vec2> /*pointer*/) override { readings["peak"] = peak(); }

    Performance perform() const override {
        Hand hand(context_.canvas(), context_.seed, context_.pace);
        for (int passage = 0; passage < passage_count(); ++passage) {
            const Shape& shape = *shapes_[passage];
            hand.begin_chapter(passage);
            hand.wait(sink_time + rise_time + 0.2);
            hand.mark_poster();
            hand.wait(reading_time(shape));
            if (context_.brief) continue;
            hand.glide(hand.path_over(shape, 1.0F, 0.3F), 2.2);
            hand.click();
            hand.leave();
            hand.wait(1.2);
        }
        return hand.finish();
    }

  private:
    Size grid() const { return grid_of(grid_cells * context_.fineness() * context_.fineness(), context_.canvas()); }
    double peak() const { return measured_now(water_, Reduction::maximum).x; }
    Vec2 fronts() const { return context_.title ? context_.fronts() : now_.fronts; }

    // A title begins and ends in still water, with no light on it.
    float life() const {
        return smoothstep(0.0F, 0.6F, context_.fronts().x) * smoothstep(1.0F, 0.4F, context_.fronts().y);
    }

    // A small box, such as a lower third's, gets shorter waves.
    float wavelength() const {
        const Rect box = params_.box.scaled(context_.canvas());
        return params_.wavelength * std::clamp(2.2F * std::min(box.width, box.height), 0.55F, 1.0F);
    }

    // Shadows in water are deeper and bluer than the floor.
    Colour shade() const {
        const Oklch floor = to_oklch(params_.backdrop);
        const float hue = floor.hue + 0.4F * std::remainder(270.0F - floor.hue, 360.0F);
        return from_oklch({0.56F * floor.lightness, std::min(2.0F * floor.chroma, 0.13F), hue});
    }

    // No pass may read its own target, so the water goes to and fro between two fields.
    template <typename Call>
    void update(const Call& call) {
        next_.fit(device_, water_.spec());
        device_.shade(next_, call);
        std::swap(water_, next_);
    }

    // One passage sinks before the next rises. A title's fronts are the stage's, so it changes at once.
    void change_passage() {
        const float seconds = tick_seconds * context_.haste();
        now_.age += tick_seconds;
        if (now_.shown != now_.cued || now_.fronts.y > 0.0F) now_.fronts.y += seconds / sink_time;
        if (context_.titles || now_.fronts.x == 0.0F || now_.fronts.y >= 1.0F) {
            now_.shown = now_.cued;
            now_.fronts = {};
        }
        now_.fronts.x = std::min(now_.fronts.x + seconds / rise_time, 1.0F);
    }

    void stir(const Tick& tick) {
        const Vec2 canvas = context_.canvas();
        const auto splash = [&](Vec2 from, Vec2 to, float strength) {
            update(Splash{water_, canvas, {from.x, from.y, to.x, to.y}, ring_size, strength});
        };
        const auto chance = [&](std::uint32_t index) {
            return unit_interval(hash(context_.seed, rain_stream, context_.lap.within(tick.index), index));
        };
        // The pointer bobs, so that it sends out rings even at rest.
        if (const auto& stroke = tick.pointer) {
            splash(stroke->from, stroke->to, 0.3F * std::sin(context_.lap.angle(tick.time(), 2.8)));
        }
        for (const Happening& what : tick.happenings) {
            if (const auto* click = std::get_if<Click>(&what)) splash(click->at * canvas, click->at * canvas, 1.5F);
        }
        const Vec2 middle = shapes_[now_.shown]->ink.centre();
        if (tick.beat() > 0.0F) splash(middle, middle, 1.5F * tick.beat());
        const Vec2 drop = Vec2{chance(0), chance(1)} * canvas;
        if (chance(2) < params_.rain * tick_seconds) splash(drop, drop, 0.9F);
    }

    void find_slope(const Frame& frame) {
        ripples_.fit(device_, {water_.size(), 2});
        device_.shade(ripples_, RippleSlope{water_, frame.lag, 0.011F * water_.size().extent().y * life()});

        const float heading = 2.0F * std::numbers::pi_v<float> * unit_interval(hash(context_.seed, swell_stream));
        slope_.fit(device_, {layer_for(frame, grid_cells), 2});
        device_.shade(slope_,
                      WithSwell{.ripples = ripples_,
                                .cycles = frame.canvas / wavelength(),
                                .way = {std::cos(heading), std::sin(heading)},
                                .angles = {context_.lap.angle(frame.time, 0.31), context_.lap.angle(frame.time, 0.43)},
                                .steepness = 0.25F * params_.swell * life()});
    }

    // One ray for each cell of the floor's light.
    void cast_rays(const Frame& frame, float4 sweep, Vec2 bend, Vec2 shadow) {
        const Size rays = layer_for(frame, most_rays);
        rays_.fit(device_, {rays, 2, Format::float16, Lifetime::transient});
        device_.clear(rays_);
        device_.scatter(rays_,
                        Sunbeam{.slope = slope_,
                                .text = text_,
                                .canvas = frame.canvas,
                                .sweep = sweep,
                                .fronts = fronts(),
                                .bend = bend,
                                .shadow = shadow,
                                .focus = 0.21F * wavelength(),
                                .radius = ray_radius / rays.extent().y},
                        {.grid = rays, .extent = frame.canvas});
    }

    void lay_floor(Frame& frame) const {
        if (frame.backdrop.is_effects_own && params_.tile_size > frame.pixel()) {
            frame.lay(Joints{.slope = slope_,
                             .tiles = frame.canvas / params_.tile_size,
                             .bend = Vec2{0.008F, 0.008F} / frame.canvas,
                             .pixels_a_tile = params_.tile_size / frame.pixel(),
                             .colour = premultiplied(faded(shade(), 0.2F))});
        }
        const bool overlay = is_overlay(frame, context_);
        const float sun = params_.sunlight * life();
        const Fence fence = fence_of(frame, context_, params_);
        frame.lay(FloorLight{.rays = rays_,
                             .per_ray = (1.0F + 0.2F * context_.pulse) / ray_area,
                             .sun = premultiplied(faded(params_.accent, overlay ? 0.6F * sun : sun)),
                             .shade = premultiplied(faded(shade(), overlay ? 0.0F : 0.75F * sun)),
                             .canvas = frame.canvas,
                             .box = fence.box,
                             .per_margin = fence.per_margin});
    }

    Context& context_;
    Device& device_;
    Params params_;
    std::vector<ShapePtr> shapes_;

    // The state.
    struct Now {
        int cued = 0;
        int shown = 0;
        float age = 0.0F;  // seconds since the cue
        Vec2 fronts{};     // how far the passage that is shown has risen, and sunk
    } now_;
    Field water_;

    // These follow from it.
    Field next_, ripples_, slope_, rays_, text_;
    ShapePtr drawn_;  // what `text_` holds
    Readout figures_;
};

}  // namespace

std::unique_ptr<Effect> create(Context& context) { return std::make_unique<Pool>(context); }

}  // namespace wm::pool
