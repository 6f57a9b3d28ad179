#include "effects/toolkit/veils/veils.hpp"

namespace wm {
namespace {

using namespace veils;

constexpr float bound_life = 2.8F;  // seconds
constexpr float healing = 2.0F;
constexpr float usual_exit = 2.0F;

int rounded(float count, int least) { return std::max(static_cast<int>(std::lround(count)), least); }

}  // namespace

Veils::Veils(PartOwner* owner, const SurroundingsOptions& options)
    : surveyor(options),
      fluid_(owner),
      cloud_(owner),
      origin_x_(owner),
      origin_y_(owner),
      bound_(owner),
      loose_(owner),
      drops_(owner),
      planted_(owner),
      recent_(owner) {}

void Veils::plant(const Step& s, const Surroundings& round, const VeilMotion& motion) {
    constexpr float most_bound = 96.0F;  // the most ribbons inside the letters, when their lattices have full detail
    constexpr float usual_height = 0.26F;
    const float bold = round.boldness();
    const float wanted = 72.0F * round.ink_area / std::sqrt(bold);
    const float small = std::sqrt(round.height / (usual_height * std::min(s.extent.x, 1.0F)));
    const float fitting = std::sqrt(most_bound / std::max(wanted, 1.0F));
    const float detail = std::clamp(std::min({fitting, small, 1.0F}) * s.fineness, 0.35F, 1.25F);
    const float most = most_bound * s.fineness * s.fineness / (detail * detail);
    const auto form = [&](float columns, float depth, float radius, float sway = 0.0F, float threads = 0.0F) {
        return RibbonForm{
            8 * rounded(columns * detail / 8.0F, 2), rounded(16.0F * detail, 5), depth, radius, sway, threads};
    };
    const std::uint32_t key = hash(s.seed, s.text.letters_hash, s.passage, s.text.glyphs.size());
    // A GPU limits the number of rows.
    const auto count = [&](float ribbons) {
        return rounded(std::min(ribbons, 2000.0F / std::max(16.0F * detail + 0.5F, 5.0F)), 1);
    };
    bound_.plant(s, roots_inside(s.text, round, count(std::min(wanted, most)), key), form(48.0F, 0.55F, 0.07F * bold),
                 key);
    const float span = s.text.ink.width / round.height * std::sqrt(static_cast<float>(s.text.lines.size()));
    loose_.plant(s,
                 roots_on_edges(s.text, round, motion.way, count(std::min(6.0F * span + 2.0F, 0.4F * most)), key + 1),
                 form(160.0F, 0.8F, 0.062F * std::sqrt(bold), 0.022F * bold, 0.12F), scramble(key));
    drops_.plant(s, std::vector<Root>(4), form(240.0F, 1.0F, 0.2F), scramble(key + 1));
    for (Buffer* buffer : {&fluid_.u, &fluid_.v, &cloud_, &origin_x_, &origin_y_}) buffer->clear();
    static_cast<Planted&>(planted_) = {s.passage, s.text.letters_hash, s.text.glyphs.size(), s.fineness, detail};
}

void Veils::step(const Step& s, const VeilMotion& motion) {
    const Surroundings& round = surveyor.of(s);
    fluid_.fit(s, round.cells);
    Surroundings::fit(s, cloud_, placement_of(round.map), fluid_slices);
    for (Buffer* origin : {&origin_x_, &origin_y_}) Surroundings::fit(s, *origin, round.cells, fluid_slices);
    recent_.update(s);

    if (recent_.begins || planted_.passage != s.passage || planted_.letters != s.text.letters_hash ||
        planted_.glyphs != s.text.glyphs.size() || planted_.fineness != s.fineness) {
        plant(s, round, motion);
        lead_up_to(s, 26, 0.13F, [&](const Step& earlier, float seconds) { advance(earlier, motion, seconds); });
    }
    if (s.is_first) return;
    if (s.click()) drops_.release(s, round, *s.click());
    advance(s, motion, tick_seconds);
}

void Veils::advance(const Step& s, const VeilMotion& motion, float seconds) {
    const Surroundings& round = surveyor.of(s);
    const Field& progress = s.progress.field(s);
    const bool is_live = seconds == tick_seconds;  // the lead-up has no input
    seconds *= haste_of(s.progress, usual_exit);
    const float height = round.height;
    const Currents currents{.seconds = seconds,
                            .height = height,
                            .per_height = 1.0F / height,
                            .drift = {0.02F + motion.wind, 0.14F * motion.way * motion.buoyancy},
                            .weight = motion.way * motion.buoyancy * mix(0.5F, 1.1F, motion.billow * motion.billow),
                            .turbulence = motion.turbulence,
                            .billow = motion.billow,
                            .bold = round.boldness(),
                            .tearing = recent_.idle > healing ? 1e3F : 0.75F + 1.5F * motion.billow * motion.billow,
                            .beat = is_live ? s.beat() : 0.0F,
                            .key = s.key(1)};
    const float4 drop{recent_.click.x, recent_.click.y, 0.16F * height,
                      is_live && recent_.since_click == 0.0F ? motion.way : 0.0F};

    const Field& near = within_reach(s, s.resampled(cloud_, round.cells), recent_.idle > healing ? 2 : 6);
    advect(s, cloud_.next(), cloud_, fluid_.u, fluid_.v, seconds, &near);
    cloud_.flip();
    cloud_.update(Clouded{cloud_, round.map, progress, currents, s.loop.scrolled(s.time, {0.06F, 0.17F}), drop});
    fluid_.u.update_with(fluid_.v, Forced{fluid_.u, fluid_.v, cloud_, round.map, currents,
                                          s.loop.scrolled(s.time, {0.045F, -0.05F * motion.way}),
                                          s.loop.scrolled(s.time, {-0.06F, -0.21F * motion.way}), drop, s.tick_key(2)});
    fluid_.step(s, {.seconds = seconds,
                    .confinement = 5.0F * smoothstep(0.4F, 1.0F, motion.billow),
                    .stroke = s.stroke,
                    .hand_radius = is_live && s.pointer ? 0.13F * height : 0.0F});

    const auto slices = [&]() -> Field& { return s.scratch(round.cells, fluid_slices, Format::float32); };
    Field& u = slices();
    Field& v = slices();
    const Vortices vortices{motion.curls, motion.way, risen(s, -0.27F * motion.way),
                            s.loop.scrolled(s.time, {0.07F, -0.3F * motion.way})};
    s.device.shade({&u, &v}, FreeFlow{fluid_.u, fluid_.v, round.map, progress, currents, vortices, motion.leaving});
    Field& bound_u = slices();
    Field& bound_v = slices();
    s.device.shade({&bound_u, &bound_v},
                   BoundFlow{u, v, s.resampled(round.map, round.cells, Format::float32), progress, currents,
                             height * round.cells.cells_per_unit().y, vortices.drifted});
    bound_.stream(s, round, progress, bound_u, bound_v, seconds, bound_life);
    loose_.stream(s, round, progress, u, v, seconds, motion.life);
    if (has_drops()) drops_.drift(s, round, u, v, seconds, drop_life);

    // Advect the offsets only after a recent touch. A body that is only wavering moves too little for it to show.
    for (Buffer* origin : {&origin_x_, &origin_y_}) {
        if (recent_.idle > healing) break;
        advect(s, origin->next(), *origin, u, v, seconds);
        origin->flip();
    }
    origin_x_.update_with(origin_y_, Smeared{origin_x_, origin_y_, u, v, progress, currents,
                                             motion.is_firm ? 0.0F : 1.0F, vortices.drifted});
}

float Veils::speed(const Moment& m) const {
    const Field& squares = m.shade(placement_of(fluid_.u), SquaredSpeed{fluid_.u, fluid_.v}, Format::float32);
    return std::sqrt(m.measure(squares, Reduction::sum).x / static_cast<float>(squares.size().area())) / m.text.em;
}

}  // namespace wm
